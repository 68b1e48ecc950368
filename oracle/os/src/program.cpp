#include "os/program.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <sys/resource.h>
#endif

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <sstream>

#include "event_loop.h"
#include "os/interrupt.h"
#include "process_tree.h"
#include "signals.h"

namespace rigproof::os {
namespace {

#ifdef _WIN32
constexpr char path_separator = ';';
constexpr std::array program_endings{".exe", ".cmd", ".bat"};

/// The code page belongs to the console, which outlives rigproof.
void write_utf8_to_console() {
  static const UINT earlier = GetConsoleOutputCP();
  static OnInterrupt on_interrupt;
  const auto restore = [] { SetConsoleOutputCP(earlier); };
  on_interrupt.arm([] { SetConsoleOutputCP(CP_UTF8); }, restore);
  std::atexit(restore);
}
#else
constexpr char path_separator = ':';
constexpr std::array program_endings{""};

/// A process costs about ten, and macOS starts with a limit of 256.
void allow_more_open_files() {
  constexpr rlim_t wanted = 10'000;
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= wanted) return;
  limit.rlim_cur = std::min(wanted, limit.rlim_max);
  setrlimit(RLIMIT_NOFILE, &limit);
}
#endif

bool can_be_run(const std::filesystem::path& file) {
  std::error_code ignored;
  uv_fs_t request{};
  const bool allowed = uv_fs_access(nullptr, &request, file.string().c_str(), X_OK, nullptr) == 0;
  uv_fs_req_cleanup(&request);
  return allowed && std::filesystem::is_regular_file(file, ignored);
}

/// The XDG specification has a relative path ignored.
std::filesystem::path folder_below(const char* name, const char* rest) {
  const std::filesystem::path base = variable(name).value_or("");
  return base.is_absolute() ? base / rest : std::filesystem::path();
}

}  // namespace

void set_up_program([[maybe_unused]] int argc, [[maybe_unused]] char** argv) {
#ifdef _WIN32
  serve_as_launcher(argc, argv);
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  write_utf8_to_console();
#else
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  allow_more_open_files();
  // libuv takes no descriptor below 3 for its own, and a closed stream must stay one that cannot be written.
  for (int stream = 0; stream < 3; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
#endif
  handle_signals();
}

std::filesystem::path program_file() {
  std::string text(1 << 15, '\0');
  std::size_t size = text.size();
  require(uv_exepath(text.data(), &size), "tell where rigproof is installed");
  return text.substr(0, size);
}

std::optional<std::string> variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

bool is_on_path(const std::string& program) {
  const char* list = std::getenv("PATH");
  if (list == nullptr) return true;  // The shell then has a list of its own.
  std::istringstream folders(list + std::string(1, path_separator));
  for (std::string folder; std::getline(folders, folder, path_separator);) {
    // Windows allows quotes around each.
    if (folder.size() > 1 && folder.front() == '"' && folder.back() == '"')
      folder = folder.substr(1, folder.size() - 2);
    for (const char* ending : program_endings) {
      if (can_be_run(std::filesystem::path(folder) / (program + ending))) return true;
    }
  }
  return false;
}

std::filesystem::path caches_folder() {
  if (auto chosen = folder_below("XDG_CACHE_HOME", ""); !chosen.empty()) return chosen;
#if defined(_WIN32)
  return folder_below("LOCALAPPDATA", "");
#elif defined(__APPLE__)
  return folder_below("HOME", "Library/Caches");
#else
  return folder_below("HOME", ".cache");
#endif
}

bool is_capable_terminal(std::FILE* stream) {
  if (variable("TERM") == "dumb") return false;
#ifdef _WIN32
  auto* const console = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
#else
  return uv_guess_handle(fileno(stream)) == UV_TTY;
#endif
}

}  // namespace rigproof::os
