#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

#include "os/files.h"
#include "os/interrupt.h"
#include "rigproof/error.h"

namespace rigproof::run {

struct WriteError : Error {
  WriteError(const std::filesystem::path& file, std::error_code why)
      : Error(file.string(), "cannot be written: " + why.message()), code(why) {}

  std::error_code code;
};

/// A new file beside its target, which is removed unless it takes the target's place, even if a signal ends
/// rigproof. Each call throws WriteError.
class DraftFile {
 public:
  /// Its name is `prefix`, a random number and `suffix`.
  DraftFile(std::filesystem::path target, std::string_view prefix, std::string_view suffix);
  ~DraftFile();

  void append(std::string_view bytes);
  /// Comes before `place`.
  void close();
  void place();

 private:
  void require(std::error_code failure) const;

  std::filesystem::path target_;
  std::filesystem::path path_;
  os::File file_;
  bool placed_ = false;
  os::OnInterrupt on_interrupt_;
};

}  // namespace rigproof::run
