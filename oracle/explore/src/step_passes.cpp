#include "explore/tree.h"
#include "shared_passes.h"

namespace rigproof::explore {
namespace {

using scenarios::Step;

template <class Item>
Pass removing_each(std::vector<Item> Case::*items) {
  return [items](const Case& one) {
    std::vector<Edit> edits;
    for (std::size_t i = 0; i < (one.*items).size(); ++i)
      edits.emplace_back([items, i](Case& edited) { (edited.*items).erase((edited.*items).begin() + i); });
    return edits;
  };
}

/// Replaces each `advance` of more than `least` frames by what `shorter` makes of its seconds and frames.
Pass shortening(std::size_t least, std::vector<Step> (*shorter)(double, std::size_t)) {
  return [=](const Case& one) {
    std::vector<Edit> edits;
    for (std::size_t i = 0; i < one.steps.size(); ++i) {
      if (one.steps[i].frames() <= least) continue;
      edits.emplace_back([=](Case& edited) {
        const auto steps = shorter(edited.steps[i].argument().get<double>(), edited.steps[i].frames());
        edited.steps.insert(edited.steps.erase(edited.steps.begin() + i), steps.begin(), steps.end());
      });
    }
    return edits;
  };
}

double seconds_of(const Step& advance) {
  return advance.argument().get<double>() * static_cast<double>(advance.frames());
}

std::vector<Edit> merging_neighbours(const Case& one) {
  std::vector<Edit> edits;
  for (std::size_t i = 0; i + 1 < one.steps.size(); ++i) {
    if (one.steps[i].frames() == 0 || one.steps[i + 1].frames() == 0) continue;
    edits.emplace_back([i](Case& edited) {
      edited.steps[i] = Step::advance(seconds_of(edited.steps[i]) + seconds_of(edited.steps[i + 1]));
      edited.steps.erase(edited.steps.begin() + i + 1);
    });
  }
  return edits;
}

std::vector<Edit> removing_options(const Case& one) {
  std::vector<Edit> edits;
  for (std::size_t i = 0; i < one.steps.size(); ++i) {
    for (const json::Member& option : json::members_of(one.steps[i].fields)) {
      if (option.first == one.steps[i].verb) continue;
      edits.emplace_back(
          [i, key = option.first](Case& edited) { erase_member(edited.steps[i].fields, key); });
    }
  }
  return edits;
}

}  // namespace

std::vector<Pass> step_passes() {
  using Steps = std::vector<Step>;
  return {removing_each(&Case::companions),
          removing_each(&Case::steps),
          shortening(1, [](double step, std::size_t) { return Steps{Step::advance(step)}; }),
          shortening(1, [](double step, std::size_t n) { return Steps{Step::advance(step * double(n))}; }),
          shortening(2,
                     [](double step, std::size_t n) {
                       return Steps{Step::advance(step * double(n - 1)), Step::advance(step)};
                     }),
          shortening(3, [](double step, std::size_t n) { return Steps{Step::advance(step, n / 2)}; }),
          shortening(3,
                     [](double step, std::size_t n) {
                       return Steps{Step::advance(step * 2, n / 4), Step::advance(step, n - n / 4 * 2)};
                     }),
          shortening(2, [](double step, std::size_t n) { return Steps{Step::advance(step, n - 1)}; }),
          merging_neighbours,
          removing_options,
          removing_each(&Case::atlases)};
}

void end_after_frame(Case& one, std::size_t frame) {
  std::size_t left = frame + 1;
  for (std::size_t i = 0; i < one.steps.size(); ++i) {
    if (one.steps[i].frames() >= left) {
      one.steps[i] = Step::advance(one.steps[i].argument().get<double>(), left);
      one.steps.resize(i + 1);
    }
    left -= one.steps[i].frames();
  }
}

}  // namespace rigproof::explore
