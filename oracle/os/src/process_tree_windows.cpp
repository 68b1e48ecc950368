#ifdef _WIN32

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <map>

#include "os/program.h"
#include "process_tree.h"

// A process that is put into a job after its start may already have children outside it, and libuv cannot
// start one suspended. So the launcher is rigproof itself, which joins the job and only then starts cmd.
namespace rigproof::os {
namespace {

constexpr std::string_view launcher_flag = "--launch-in-job";

void require_success(bool succeeded, const std::string& action) {
  if (!succeeded) require(uv_translate_sys_error(static_cast<int>(GetLastError())), action);
}

/// cmd would read `build/adapter` as `build` with a switch, and one rigproof.toml is to serve all systems.
std::string with_native_program(std::string command) {
  bool is_quoted = false;
  for (std::size_t at = command.find_first_not_of(" \t"); at < command.size(); ++at) {
    if (command[at] == '"') is_quoted = !is_quoted;
    if (!is_quoted && (command[at] == ' ' || command[at] == '\t')) break;
    if (command[at] == '/') command[at] = '\\';
  }
  return command;
}

DWORD run_in_job(const char* job_name, const std::string& command) {
  HANDLE job = OpenJobObjectA(JOB_OBJECT_ASSIGN_PROCESS, FALSE, job_name);
  require_success(job != nullptr && AssignProcessToJobObject(job, GetCurrentProcess()),
                  "join the port's job");
  // The job ends when its last handle closes, which must be rigproof's.
  CloseHandle(job);

  const std::string shell = variable("ComSpec").value_or("cmd.exe");
  std::string line = fmt::format(R"("{}" /d /v:off /s /c "{}")", shell, with_native_program(command));
  STARTUPINFOA streams{};
  streams.cb = sizeof streams;
  streams.dwFlags = STARTF_USESTDHANDLES;
  streams.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
  streams.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
  streams.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  // A crash must end the port, and not open a window that waits for a click.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
  PROCESS_INFORMATION started{};
  require_success(CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW, nullptr,
                                 nullptr, &streams, &started),
                  "start " + shell);
  WaitForSingleObject(started.hProcess, INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(started.hProcess, &status);
  return status;
}

}  // namespace

void serve_as_launcher(int argc, char** argv) {
  if (argc == 4 && argv[1] == launcher_flag) ExitProcess(run_in_job(argv[2], argv[3]));
}

ProcessTree::ProcessTree() {
  static std::atomic<unsigned> jobs = 0;
  job_name_ = fmt::format("rigproof-{}-{}", GetCurrentProcessId(), jobs++);
  job_ = CreateJobObjectA(nullptr, job_name_.c_str());
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  require_success(job_ != nullptr && SetInformationJobObject(job_, JobObjectExtendedLimitInformation, &limits,
                                                             sizeof limits),
                  "make a job for the port");
}

ProcessTree::~ProcessTree() {
  if (launcher_ != nullptr) CloseHandle(launcher_);
  CloseHandle(job_);
}

std::vector<std::string> ProcessTree::launcher(const std::string& command) const {
  return {program_file().string(), std::string(launcher_flag), job_name_, command};
}

std::vector<int> ProcessTree::further_files() const {
  return {};
}

void ProcessTree::note_launcher(int pid) {
  launcher_ = OpenProcess(PROCESS_TERMINATE | SYNCHRONIZE, FALSE, static_cast<DWORD>(pid));
}

void ProcessTree::kill() const {
  constexpr DWORD patience_ms = 5000;
  // It may not have joined yet.
  TerminateProcess(launcher_, 1);
  WaitForSingleObject(launcher_, patience_ms);
  TerminateJobObject(job_, 1);
  // Until they are gone, the files that they hold cannot be removed.
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION count{};
  for (const auto end = GetTickCount64() + patience_ms; GetTickCount64() < end; Sleep(1)) {
    if (!QueryInformationJobObject(job_, JobObjectBasicAccountingInformation, &count, sizeof count,
                                   nullptr) ||
        count.ActiveProcesses == 0)
      return;
  }
}

std::string ProcessTree::ending_in_words(std::int64_t status, int /*signal*/) {
  const auto code = static_cast<std::uint32_t>(status);
  // Windows ends a program that crashes with the code of the exception. Small negative numbers are its own.
  if (code < 0x8000'0000 || code >= 0xFFFF'0000)
    return fmt::format("exited with status {}", static_cast<std::int32_t>(code));
  static const std::map<std::uint32_t, std::string> names{{0xC000'0005, " (access violation)"},
                                                          {0xC000'00FD, " (stack overflow)"},
                                                          {0xC000'0135, " (a DLL was not found)"},
                                                          {0xC000'0409, " (abort)"},
                                                          {0xE043'4352, " (unhandled .NET exception)"}};
  const auto name = names.find(code);
  return fmt::format("crashed with the code 0x{:X}{}", code, name == names.end() ? "" : name->second);
}

}  // namespace rigproof::os

#endif
