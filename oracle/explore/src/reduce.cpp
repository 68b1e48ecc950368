#include "explore/reduce.h"

#include <unordered_set>

#include "case_files.h"
#include "common/json_text.h"
#include "shared_passes.h"

namespace rigproof::explore {
namespace {

std::size_t fingerprint_of(const Case& one) {
  std::string text = one.rig;
  for (const Document* document : documents_of(one)) {
    text.append(document->name).append(document->bytes);
    json::append_value(text, document->tree);
  }
  for (const scenarios::Step& step : one.steps) json::append_value(text, step.fields);
  return std::hash<std::string>()(text);
}

class Reducer {
 public:
  Reducer(Case start, const CaseKit& kit, const Predicate& predicate)
      : best_(std::move(start)), kit_(kit), predicate_(predicate), seen_{fingerprint_of(best_)} {}

  Case run() {
    std::vector<Pass> passes = step_passes();
    for (Pass& pass : kit_.passes()) passes.push_back(std::move(pass));
    for (Pass& pass : tree_passes(kit_.tree_rules())) passes.push_back(std::move(pass));
    for (bool progress = true; progress && !gave_up_;) {
      progress = false;
      for (const Pass& pass : passes) progress = sweep(pass) || progress;
    }
    return std::move(best_);
  }

 private:
  /// Delta debugging: all edits at once, then ever shorter runs of them. Each size goes from the last edit to
  /// the first, so that a success does not move those that are still to come.
  bool sweep(const Pass& pass) {
    bool progress = false;
    std::vector<Edit> edits = pass(best_);
    for (std::size_t size = edits.size(); size > 0;
         size = size == 1 ? 0 : std::max<std::size_t>(size / 3, 1)) {
      for (std::size_t end = edits.size(); end > 0 && !gave_up_;) {
        const std::size_t begin = end - std::min(size, end);
        if (attempt(std::span(edits).subspan(begin, end - begin))) {
          progress = true;
          edits = pass(best_);
        }
        end = std::min(begin, edits.size());
      }
    }
    return progress;
  }

  bool attempt(std::span<const Edit> edits) {
    Case candidate = best_;
    try {
      for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) (*edit)(candidate);
      kit_.repair(candidate);
      drop_unused_donors(candidate);
    } catch (const std::exception&) {
      return false;
    }
    if (!seen_.insert(fingerprint_of(candidate)).second) return false;
    const Answer answer = predicate_(candidate);
    gave_up_ = answer == Answer::give_up;
    if (answer == Answer::keep) best_ = std::move(candidate);
    return answer == Answer::keep;
  }

  Case best_;
  const CaseKit& kit_;
  const Predicate& predicate_;
  std::unordered_set<std::size_t> seen_;
  bool gave_up_ = false;
};

}  // namespace

Case reduce(Case start, const CaseKit& kit, const Predicate& predicate) {
  return Reducer(std::move(start), kit, predicate).run();
}

}  // namespace rigproof::explore
