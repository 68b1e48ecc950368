#include "pictures/screenshots.h"

#include <fmt/core.h>

#include "adapter/fault.h"
#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/text.h"

namespace rigproof::run {

namespace fs = std::filesystem;

fs::path listed_screenshot_folder(const Settings& settings, const std::string& id) {
  return (settings.actual.empty() ? fs::current_path() / "screenshots" : settings.actual) / id;
}

pixels::Image Screenshots::read(const trace::Frame& frame, pixels::Size size) {
  const json::Value* given = json::member(frame.groups, trace::pixels_group);
  if (given == nullptr || !given->is_string()) {
    throw Fault(
        diff::Trouble::protocol,
        fmt::format("gave no screenshot for frame {}: the camera lists it, so its \"pixels\" must be the "
                    "path of a PNG",
                    frame.number));
  }
  try {
    return decode(locate(json::string_of(*given)), size);
  } catch (const Error& error) {
    throw Fault(diff::Trouble::protocol,
                fmt::format("gave a screenshot for frame {} that {}: {}", frame.number, error.cause(),
                            excerpt(json::string_of(*given), 300)));
  }
}

fs::path Screenshots::locate(const std::string& given) const {
  std::error_code failure;
  fs::path file = fs::weakly_canonical(folder_ / given, failure);
  // The folder may have been fetched from another machine.
  if (const fs::path moved = folder_ / stored_id_ / fs::path(given).filename();
      !stored_id_.empty() && !fs::exists(file, failure) && fs::exists(moved, failure))
    file = fs::weakly_canonical(moved, failure);
  const fs::path below = file.lexically_relative(folder_);
  const bool is_in_own_folder = !stored_id_.empty() && file.parent_path().filename() == stored_id_;
  if (!is_in_own_folder && (below.empty() || *below.begin() == ".."))
    throw Error("is outside the camera's folder");
  if (removed_.contains(file)) throw Error("is also that of an earlier frame");
  if (!fs::exists(file, failure)) throw Error("is missing");
  return file;
}

pixels::Image Screenshots::decode(const fs::path& file, pixels::Size size) {
  const std::string bytes = read_file(file);
  if (std::error_code ignored; stored_id_.empty() && fs::remove(file, ignored)) removed_.insert(file);
  if (const pixels::Size found = pixels::png_size(bytes, {}); found != size) {
    throw Error(fmt::format("has the wrong size, {} by {} pixels for the camera's {} by {}", found.width,
                            found.height, size.width, size.height));
  }
  return pixels::decode_png(bytes, {});
}

}  // namespace rigproof::run
