#pragma once

#include <span>
#include <string>
#include <vector>

#include "scenarios/scenario.h"
#include "scenarios/step_rule.h"

namespace rigproof::run {

class Format;

/// What a port does not have, from `--without`: features, steps, and options of steps. An option is
/// `STEP:OPTION`, where `*` is any step, or any option but those that all formats share.
class Profile {
 public:
  Profile() = default;
  /// Throws Error on a word that means nothing in any of the formats.
  Profile(std::vector<std::string> without, std::span<const Format* const> formats);

  [[nodiscard]] const std::vector<std::string>& without() const { return without_; }
  [[nodiscard]] bool lacks(std::string_view feature_or_step) const;
  [[nodiscard]] bool lacks_a_feature_of(const Format& format) const;
  /// The steps and options among these that the port must not be sent.
  [[nodiscard]] std::vector<std::string> lacking_in(std::span<const scenarios::Step> steps,
                                                    const Format& format) const;
  /// Removes those, and any step that cannot do without such an option.
  void strip(std::vector<scenarios::Step>& steps, const Format& format) const;

 private:
  [[nodiscard]] bool lacks_option(const scenarios::Step& step, const std::string& key,
                                  const Format& format) const;

  std::vector<std::string> without_;
};

}  // namespace rigproof::run
