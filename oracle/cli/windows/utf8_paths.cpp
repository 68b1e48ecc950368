// Before GCC 12.3, std::filesystem::path writes UTF-8 but reads it through mbrtowc, which takes each byte for
// a character. The linker sends those calls here.
#include <windows.h>

#include <array>
#include <cwchar>

extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, std::size_t size,
                                      std::mbstate_t* state) {
  // A character of four bytes gives two units. The second waits in `state`, and takes the last byte.
  if (*state != 0) {
    *unit = static_cast<wchar_t>(*state);
    *state = 0;
    return 1;
  }
  const auto first = static_cast<unsigned char>(*bytes);
  const std::size_t length = first < 0x80 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
  std::array<wchar_t, 2> units{};
  if (length > size || MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, static_cast<int>(length),
                                           units.data(), 2) == 0)
    return static_cast<std::size_t>(-1);
  *unit = units[0];
  *state = units[1];
  return length == 4 ? 3 : length;
}
