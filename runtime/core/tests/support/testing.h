#pragma once

// One way into Catch2 for both of its major versions, and what most tests need.
#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <random>
#include <string>
#include <string_view>

#include "rigproof/error.h"
#include "rigproof/support/json_writer.h"

namespace rigproof::testing {

inline std::filesystem::path fixture(std::string_view relative) {
  return std::filesystem::path(RIGPROOF_SOURCE_DIR) / "fixtures" / relative;
}

inline std::string json_string(std::string_view string) {
  std::string text;
  json::append_string(text, string);
  return text;
}

/// The message of the Error that `action` throws, or "no error".
template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

inline auto has(const std::string& part) {
#if __has_include(<catch2/catch_all.hpp>)
  return Catch::Matchers::ContainsSubstring(part);
#else
  return Catch::Matchers::Contains(part);
#endif
}

/// Whether the current test must be left out. Catch2 2 cannot skip, so this prints the line that
/// scripts/skips counts.
inline bool skipped_unless(bool can_run, std::string_view reason) {
  if (!can_run)
    std::cout << "\nSKIPPED: " << Catch::getResultCapture().getCurrentTestName() << " (" << reason << ")\n";
  return !can_run;
}

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

inline bool lacks_threads() {
  return skipped_unless(has_threads, "this build has no threads");
}

/// A new folder that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder() {
    std::random_device dice;
    do {
      path_ = std::filesystem::temp_directory_path() / ("rigproof-test-" + std::to_string(dice()));
    } while (!std::filesystem::create_directory(path_));
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  std::filesystem::path write(std::string_view name, std::string_view content) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
    return file;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace rigproof::testing
