#include "pixels/examination.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "experiments.h"
#include "pixels/rasteriser.h"
#include "rigproof/support/wording.h"
#include "trace/groups.h"

namespace rigproof::pixels {
namespace {

const std::string group(trace::pixels_group);
/// The suspect where a port draws a wrong draw list correctly.
const std::string core = "core";

std::vector<std::string> slots_under(const Scene& scene, const Comparison& comparison) {
  constexpr std::size_t max_names = 5;
  std::vector<std::string> names;
  for (const std::size_t index : items_under(scene, comparison.wrong)) {
    const std::string& name = scene.items[index].name;
    if (names.size() < max_names && !trace::contains(names, name)) names.push_back(name);
  }
  return names;
}

std::string where_words(std::vector<std::string> slots) {
  for (std::string& name : slots) name = excerpt(name, 60);
  return slots.empty() ? "The wrong pixels lie where nothing is to be drawn."
                       : "The wrong pixels lie on " + join(slots, ", ") + ".";
}

std::vector<diff::Suspect> suspects_of(const Explanation& explanation) {
  const std::string outcome =
      explanation.left == 0 ? "it matches the port's" : counted(explanation.left, "pixel") + " stay wrong";
  std::vector<diff::Suspect> suspects;
  for (const Mistake& mistake : explanation.mistakes) {
    const auto same = std::ranges::find(suspects, mistake.name, &diff::Suspect::feature);
    if (same != suspects.end()) {
      same->detail += "; " + mistake.detail;
    } else {
      suspects.push_back({.feature = std::string(mistake.name), .detail = mistake.detail});
    }
  }
  for (diff::Suspect& suspect : suspects) {
    suspect.experiment = fmt::format("With the frame drawn again with {}, {}.",
                                     suspects.size() > 1 ? "these mistakes" : "this mistake", outcome);
  }
  return suspects;
}

std::string_view first_suspect(const diff::Finding& finding) {
  return finding.suspects.empty() ? std::string_view() : finding.suspects.front().feature;
}

}  // namespace

bool names_a_mistake(const diff::Finding& finding) {
  return finding.origin.group == group && !finding.suspects.empty() && first_suspect(finding) != core;
}

class Examination::State {
 public:
  void examine(const Exhibit& exhibit) {
    if (history_.first_order.empty()) {
      for (const Item& item : exhibit.expected.items) history_.first_order.push_back(item.name);
    }
    for (const UnknownArea& area : exhibit.expected.unknown) unknown_.insert(group + ":" + area.what);
    const Comparison comparison = compare(exhibit.expected, exhibit.actual);
    if (comparison.drawn > 0 || !comparison.agrees) ++pictures_compared_;
    tally_ +=
        {.values = comparison.drawn, .identical = comparison.identical, .max_usage = usage_of(comparison)};
    if (comparison.agrees) return;

    note("wrong", exhibit.frame, comparison.wrong.size());
    diff::Finding finding = diagnose(exhibit, comparison);
    if (std::ranges::count(findings_, first_suspect(finding), first_suspect) > 0) return;
    findings_.push_back(std::move(finding));
    Image opaque = exhibit.actual;
    for (Pixel& pixel : opaque.pixels) pixel |= pixel_of(0, 0, 0);
    pictures_.push_back({exhibit.frame, encode_png(comparison.expected), encode_png(opaque),
                         encode_png(difference_picture(comparison))});
  }

  std::size_t conclude(diff::ScenarioVerdict& verdict) {
    verdict.tally += tally_;
    if (pictures_compared_ == 0) {
      std::erase(verdict.compared, group);
      if (verdict.trouble == diff::Trouble::none) unknown_.insert(group + ":blank");
    }
    verdict.not_compared.insert(verdict.not_compared.end(), unknown_.begin(), unknown_.end());
    if (findings_.empty()) return pictures_compared_;
    verdict.wrong_groups.push_back(group);
    for (diff::Finding& finding : findings_) {
      const auto later = std::ranges::find_if(verdict.findings, [&](const diff::Finding& other) {
        return other.origin.frame > finding.origin.frame || other.pattern == diff::Pattern::clock;
      });
      verdict.findings.insert(first_suspect(finding) == core ? verdict.findings.end() : later,
                              std::move(finding));
    }
    for (auto& [kind, symptom] : symptoms_) verdict.symptoms.push_back(std::move(symptom));
    std::ranges::sort(verdict.symptoms, {}, &diff::Symptom::kind);
    verdict.pictures = std::move(pictures_);
    return pictures_compared_;
  }

 private:
  static double usage_of(const Comparison& comparison) {
    return static_cast<double>(comparison.wrong.size()) / static_cast<double>(Tolerance().wrong_pixels);
  }

  void note(const std::string& kind, std::size_t frame, std::size_t pixels) {
    // With fewer, another GPU may well get the picture right.
    constexpr std::size_t clear_pixels = 30;
    const diff::Symptom fresh{group + "/" + kind, frame, std::numeric_limits<std::uint32_t>::max()};
    diff::Symptom& symptom = symptoms_.try_emplace(kind, fresh).first->second;
    if (pixels >= clear_pixels) symptom.clear_frame = std::min(symptom.clear_frame, frame);
    symptom.error = std::max(symptom.error, static_cast<double>(pixels));
  }

  diff::Finding diagnose(const Exhibit& exhibit, const Comparison& comparison) {
    const std::vector<std::string> slots = slots_under(exhibit.expected, comparison);
    diff::Finding finding{.origin = {.frame = exhibit.frame,
                                     .group = group,
                                     .subject = {group, slots.empty() ? "" : slots.front()},
                                     .component = "wrong pixels",
                                     .expected = 0,
                                     .actual = comparison.wrong.size(),
                                     .error = static_cast<double>(comparison.wrong.size()),
                                     .usage = usage_of(comparison)},
                          .note = where_words(slots)};
    finding.is_ranked = true;
    const std::optional<Scene> of_port = exhibit.of_port();
    if (!of_port || compare(exhibit.expected, draw(*of_port)).agrees) {
      if (of_port) finding.note += " The port's draw list is right, so the fault is in its renderer.";
      finding.suspects = experiment(exhibit, exhibit.expected, comparison);
    } else if (const Comparison own = compare(*of_port, exhibit.actual); own.agrees) {
      finding.note += " The port draws its own draw list correctly, so the fault is in its core.";
      finding.suspects = {{.feature = core, .detail = "the slots that the port wrote give its picture"}};
    } else {
      finding.note +=
          " The port's draw list is wrong, and its picture does not show that list either, so both "
          "its core and its renderer are at fault.";
      finding.suspects = experiment(exhibit, *of_port, own);
    }
    if (finding.suspects.empty()) finding.note.insert(0, "No known mistake gives this picture. ");
    return finding;
  }

  std::vector<diff::Suspect> experiment(const Exhibit& exhibit, const Scene& scene,
                                        const Comparison& comparison) {
    const std::optional<Scene> previous = exhibit.previous();
    history_.previous = previous ? &*previous : nullptr;
    const Explanation explanation = explain(scene, exhibit.actual, comparison, history_);
    // So that a gate sees a small new mistake beside a large known one.
    for (const Mistake& mistake : explanation.mistakes) {
      const std::string name(mistake.name);
      symptoms_.try_emplace(name,
                            diff::Symptom{fmt::format("{}/{}", group, name), exhibit.frame, exhibit.frame});
    }
    if (explanation.left > 0) note("unexplained", exhibit.frame, explanation.left);
    if (!explanation.mistakes.empty() && std::ranges::none_of(explanation.mistakes, &Mistake::is_local))
      history_.mistakes = explanation.mistakes;
    return suspects_of(explanation);
  }

  History history_;
  diff::Tally tally_;
  std::size_t pictures_compared_ = 0;
  std::set<std::string> unknown_;
  std::map<std::string, diff::Symptom> symptoms_;
  /// One of each for every first suspect.
  std::vector<diff::Finding> findings_;
  std::vector<diff::WrongPicture> pictures_;
};

Examination::Examination() : state_(std::make_unique<State>()) {}

Examination::~Examination() = default;

void Examination::examine(const Exhibit& exhibit) {
  state_->examine(exhibit);
}

std::size_t Examination::conclude(diff::ScenarioVerdict& verdict) {
  return state_->conclude(verdict);
}

}  // namespace rigproof::pixels
