// A Windows program that lets rigproof down. Usage: test-port hang TAG | crash | flood | slow ADAPTER
// `test-port type LINE` has cmd run a line, since Wine would quote one that came as an argument of cmd.
#include <process.h>
#include <windows.h>

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>

namespace {

/// TAG lets the test find both processes.
[[noreturn]] void hang_with_a_child(const char* program, const char* tag) {
  _spawnl(_P_NOWAIT, program, "test-port", "sleep", tag, nullptr);
  std::cerr << "waiting for ever" << std::endl;
  for (;;) Sleep(1000);
}

/// Passes the requests on to a right adapter, with other steps of time.
int play_wrongly(const std::string& adapter) {
  std::FILE* input = _popen(("call \"" + adapter + "\"").c_str(), "wb");
  const std::string step = "\"advance\":0.0";
  for (std::string line; std::getline(std::cin, line);) {
    for (auto at = line.find(step); at != line.npos; at = line.find(step)) line[at + step.size() - 1] = '1';
    std::fputs((line + '\n').c_str(), input);
    std::fflush(input);
  }
  return _pclose(input);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string fault = argc > 1 ? argv[1] : "";
  if (fault == "hang") hang_with_a_child(argv[0], argv[2]);
  if (fault == "sleep") Sleep(INFINITE);
  if (fault == "crash") RaiseException(EXCEPTION_ACCESS_VIOLATION, EXCEPTION_NONCONTINUABLE, 0, nullptr);
  if (fault == "type") return std::system(('"' + std::string(argv[2]) + '"').c_str());
  if (fault == "slow") return play_wrongly(argv[2]);
  // Far more than a pipe holds, before it reads its request.
  if (fault == "flood") std::cerr << std::string(1 << 20, '.') << "the end" << std::endl;
  return 3;
}
