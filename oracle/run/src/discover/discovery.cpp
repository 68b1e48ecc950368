#include "discover/discovery.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <deque>
#include <map>
#include <numeric>
#include <set>

#include "formats.h"
#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"
#include "run/home.h"
#include "run/outside_format.h"
#include "scenarios/reader.h"
#include "store/recordings.h"

namespace rigproof::run {
namespace {

namespace fs = std::filesystem;

/// Folders are resolved and the file is not, since a linked asset's atlas stands beside the link.
fs::path settled(const fs::path& path) {
  std::error_code failure;
  const bool is_folder = fs::is_directory(path, failure);
  const fs::path folder = fs::weakly_canonical(is_folder ? path : path.parent_path(), failure);
  return failure ? path : is_folder ? folder : folder / path.filename();
}

fs::path common_folder(const std::vector<fs::path>& paths) {
  std::optional<fs::path> common;
  for (const fs::path& path : paths) {
    std::error_code ignored;
    const fs::path folder = fs::is_directory(path, ignored) ? path : path.parent_path();
    if (!common) common = folder;
    // Folders on different drives have nothing in common.
    const auto shared = std::mismatch(common->begin(), common->end(), folder.begin(), folder.end()).first;
    common = std::accumulate(common->begin(), shared, fs::path(), std::divides());
  }
  return common.value_or(fs::path());
}

bool is_named_as_scenario(const Candidate& file) {
  return file.name().ends_with(".scenario.json") || file.name() == "scenario.json";
}

bool is_scenario_file(Candidate& file) {
  if (is_named_as_scenario(file)) return true;
  const std::string_view text = file.text();
  if (text.find("\"scenario\"") == text.npos) return false;
  const auto root = file.json();
  if (root) return root->find("scenario") && (root->find("steps") || root->find("asset"));
  // A broken scenario is an error, not a foreign file.
  return file.name().ends_with(".json") && text.find("\"asset\"") != text.npos;
}

/// JSON that may be an asset or a scenario, for all that can be seen of it.
bool is_out_of_reach(const Candidate& file) {
  if (!file.name().ends_with(".json")) return false;
  std::error_code failure;
  const bool unreadable = file.head().empty() && fs::file_size(file.path(), failure) > 0 && !failure;
  return unreadable || file.head().starts_with("version https://git-lfs");
}

bool is_searched(const std::string& folder_name) {
  return !folder_name.starts_with('.') && folder_name != "node_modules" &&
         !folder_name.ends_with(recordings_suffix);
}

/// Whether the name alone shows that it is neither an asset nor a folder of them.
bool is_plainly_foreign(const Candidate& file) {
  constexpr std::array<std::string_view, 22> endings{".png",   ".jpg",
                                                     ".jpeg",  ".webp",
                                                     ".psd",   ".wav",
                                                     ".mp3",   ".ogg",
                                                     ".ttf",   ".otf",
                                                     ".so",    ".dll",
                                                     ".dylib", ".exe",
                                                     ".js",    ".md",
                                                     ".log",   ".lock",
                                                     ".meta",  ".pid",
                                                     ".sock",  "compile_commands.json"};
  return !is_searched(file.path().filename().string()) || file.name().find(".so.") != std::string::npos ||
         std::any_of(endings.begin(), endings.end(), [&](auto end) { return file.name().ends_with(end); });
}

bool is_above(const fs::path& folder, const fs::path& path) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end() &&
         folder != path;
}

class Discovery {
 public:
  Discovery(Formats formats, const OutsideFormat* outside, fs::path root)
      : formats_(formats), outside_(outside), root_(std::move(root)) {}

  void add_given(const fs::path& path) {
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) {
      Candidate file(path, Candidate::Origin::named);
      if (!add_file(file)) entry(path).error = why_foreign(file);
      return;
    }
    bool any = false;
    std::string hint;
    const auto failures = walk_files(path, is_searched, [&](const fs::path& child) {
      if (is_side_file(child.filename().string())) return;
      Candidate file(child);
      any = add_file(file) || add_unreachable(file) || any;
      if (hint.empty() && !file.why_declined().empty()) hint = ". " + why_foreign(file);
    });
    if (!failures.empty()) entry(path).error = join(failures, "; ");
    if (failures.empty() && !any)
      entry(path).error = path.string() + ": nothing to check: no " + wanted() + " was found" + hint;
  }

  /// A mistyped glob must not leave a gate green on the other formats alone.
  void require_outside_assets() {
    if (outside_ == nullptr) return;
    for (const std::string& glob : outside_->globs_without_a_match(claimed_)) {
      const std::string label = "--assets " + glob;
      entries_[label] = {.label = label, .error = label + ": matches no file in " + root_.string()};
    }
  }

  /// Their labels are the same wherever rigproof is installed, and change no other asset's.
  void add_fixtures(const fs::path& folder) {
    root_ = settled(home_folder());
    outside_ = nullptr;
    add_given(root_ / folder);
  }

  std::vector<Found> take() {
    std::vector<Found> found;
    found.reserve(entries_.size());
    for (auto& [path, one] : entries_) found.push_back(std::move(one));
    std::stable_sort(found.begin(), found.end(),
                     [](const Found& a, const Found& b) { return a.label < b.label; });
    std::vector<std::string> labels;
    labels.reserve(found.size());
    for (const Found& one : found) labels.push_back(one.label);
    trace::number_repeats(labels);
    for (std::size_t i = 0; i < found.size(); ++i) found[i].label = labels[i];
    return found;
  }

 private:
  Found& entry(const fs::path& path) {
    const fs::path key = settled(path);
    Found& found = entries_[key];
    if (!found.label.empty()) return found;
    const fs::path relative = path.lexically_relative(root_);
    const bool inside = !relative.empty() && relative != "." && *relative.begin() != "..";
    found.label = (inside ? relative : path.filename()).generic_string();
    found.path = key;
    return found;
  }

  Found& asset_entry(const fs::path& path, const Format& format) {
    Found& found = entry(path);
    found.format = &format;
    return found;
  }

  /// The user's word counts for more than what a file looks like.
  bool claim_for_outside(const Candidate& file) {
    if (outside_ == nullptr || is_named_as_scenario(file)) return false;
    const std::array paths{file.path(), settled(file.path())};
    if (std::ranges::none_of(paths, [&](const fs::path& path) { return outside_->claims(path); }))
      return false;
    claimed_.insert(claimed_.end(), paths.begin(), paths.end());
    return true;
  }

  bool add_file(Candidate& file) {
    if (claim_for_outside(file)) {
      asset_entry(file.path(), *outside_).whole = true;
    } else if (is_scenario_file(file)) {
      add_scenario(file);
    } else if (const Format* format = format_of(file, formats_)) {
      asset_entry(file.path(), *format).whole = true;
    } else if (is_out_of_reach(file)) {
      entry(file.path()).error = why_foreign(file);
    } else {
      return false;
    }
    return true;
  }

  /// A link that leads nowhere, or an entry of a folder that may not be entered, could have held assets.
  bool add_unreachable(const Candidate& file) {
    std::error_code failure;
    if (!file.head().empty() || fs::exists(fs::status(file.path(), failure)) || is_plainly_foreign(file))
      return false;
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(file.path(), not_a_link);
    const std::string message =
        file.path().string() +
        (not_a_link ? ": cannot be read: " + failure.message()
                    : ": is a link to " + target.string() + ", which cannot be read: " + failure.message());
    // Such a link holds nothing in any checkout, so nothing has gone missing.
    if (target == file.path().filename()) {
      std::fputs(("warning: " + printable(message) + "\n").c_str(), stderr);
      return false;
    }
    entry(file.path()).error = message + ". It may stand for assets, so mend or remove it";
    return true;
  }

  void add_scenario(Candidate& file) {
    const fs::path path = settled(file.path());
    if (!scenario_files_.insert(path).second) return;
    try {
      const json::View root = file.require_json();
      scenarios::Scenario outline = scenarios::read_outline(root, path.parent_path());
      const auto known = entries_.find(settled(outline.asset));
      const Format* format = known != entries_.end() ? known->second.format : nullptr;
      if (format == nullptr) {
        Candidate asset(outline.asset, Candidate::Origin::named);
        format = claim_for_outside(asset) ? outside_ : format_of(asset, formats_);
        if (format == nullptr) root.at("asset").fail(why_foreign(asset));
      }
      asset_entry(outline.asset, *format).scenario_files.push_back({path, std::move(outline.atlases)});
    } catch (const Error& error) {
      entry(path).error = error.what();
    }
  }

  static std::string wanted() { return binding::any_asset() + " or scenario"; }

  static std::string why_foreign(Candidate& file) try {
    binding::refuse_foreign(file, wanted());
  } catch (const Error& error) {
    return error.what();
  }

  Formats formats_;
  const OutsideFormat* outside_;
  std::vector<fs::path> claimed_;
  fs::path root_;
  std::map<fs::path, Found> entries_;
  std::set<fs::path> scenario_files_;
};

}  // namespace

std::vector<std::string> walk_files(const fs::path& folder,
                                    const std::function<bool(const std::string&)>& enters,
                                    const std::function<void(const fs::path&)>& visit) {
  std::vector<std::string> failures;
  std::set<fs::path> seen;
  const fs::path top = settled(folder);
  // Links wait at the back, so that a folder is found under its own name where it has one.
  for (std::deque<fs::path> waiting{folder}; !waiting.empty();) {
    const fs::path current = std::move(waiting.front());
    waiting.pop_front();
    const fs::path real = settled(current);
    if (is_above(real, top) || !seen.insert(real).second) continue;
    std::error_code failure;
    std::set<fs::path> children;
    for (fs::directory_iterator child(current, failure); !failure && child != fs::directory_iterator();
         child.increment(failure)) {
      children.insert(child->path());
    }
    if (failure) failures.push_back(current.string() + ": cannot be listed: " + failure.message());
    for (const fs::path& child : children) {
      if (!fs::is_directory(child, failure)) {
        visit(child);
      } else if (enters(child.filename().string())) {
        waiting.insert(fs::is_symlink(child, failure) ? waiting.end() : waiting.begin(), child);
      }
    }
  }
  return failures;
}

std::vector<Found> discover(const Settings& settings, Formats formats) {
  std::vector<fs::path> given;
  std::ranges::transform(settings.paths, std::back_inserter(given), settled);
  Discovery discovery(formats, settings.outside.get(), common_folder(given));
  for (const fs::path& path : given) discovery.add_given(path);
  if (settings.needs_outside_assets) discovery.require_outside_assets();
  for (const fs::path& folder : settings.fixtures) discovery.add_fixtures(folder);
  return discovery.take();
}

}  // namespace rigproof::run
