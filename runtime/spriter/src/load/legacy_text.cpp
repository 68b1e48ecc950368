#include "load/legacy_text.h"

#ifdef _WIN32
#include <windows.h>
#elif defined(RIGPROOF_ICONV)
#include <iconv.h>
#endif

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <utility>

#include "rigproof/support/utf16.h"

namespace rigproof::spriter {
namespace {

/// The superset that browsers read under such a name, since that is what Windows programs write.
std::string_view as_browsers_read(std::string_view encoding) {
  for (const std::string_view name : {"iso-8859-1", "latin1", "us-ascii", "ascii", "cp1252"}) {
    if (encoding == name) return "windows-1252";
  }
  return encoding == "gb2312" ? "gbk" : encoding == "shift_jis" ? "cp932" : encoding;
}

/// By far the commonest, and Android's iconv lacks it.
ConvertedText from_windows_1252(std::string_view bytes) {
  constexpr std::u16string_view from_0x80 = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
  std::u16string units;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_latin1 = byte < 0x80 || byte >= 0xA0;
    if (!is_latin1 && from_0x80[byte - 0x80] == u'?') break;
    units += is_latin1 ? char16_t{byte} : from_0x80[byte - 0x80];
  }
  return {utf16_to_utf8(units), units.size() == bytes.size()};
}

#ifdef _WIN32

/// 0 for an unknown name.
unsigned code_page(std::string_view encoding) {
  using Entry = std::pair<std::string_view, unsigned>;
  for (const auto& [name, page] : std::initializer_list<Entry>{{"big5", 950},
                                                               {"euc-cn", 936},
                                                               {"euc-jp", 20932},
                                                               {"euc-kr", 949},
                                                               {"gb18030", 54936},
                                                               {"gbk", 936},
                                                               {"koi8-r", 20866},
                                                               {"koi8-u", 21866},
                                                               {"ks_c_5601-1987", 949},
                                                               {"latin2", 28592},
                                                               {"latin5", 28599},
                                                               {"latin-9", 28605},
                                                               {"macintosh", 10000},
                                                               {"shift-jis", 932},
                                                               {"sjis", 932},
                                                               {"tis-620", 874},
                                                               {"windows-31j", 932}}) {
    if (encoding == name) return page;
  }
  for (const auto& [prefix, first_page] : std::initializer_list<Entry>{
           {"windows-", 0}, {"cp", 0}, {"ibm", 0}, {"ms", 0}, {"iso-8859-", 28590}, {"iso8859-", 28590}}) {
    if (!encoding.starts_with(prefix)) continue;
    const char* end = encoding.data() + encoding.size();
    unsigned number = 0;
    if (std::from_chars(encoding.data() + prefix.size(), end, number).ptr == end) return first_page + number;
  }
  return 0;
}

std::optional<ConvertedText> converted_by_system(std::string_view bytes, std::string_view encoding) {
  const unsigned page = code_page(encoding);
  if (IsValidCodePage(page) == 0) return std::nullopt;
  ConvertedText text;
  // Windows does not say where it failed, so it is given a line at a time.
  for (std::wstring units; !bytes.empty() && text.is_whole;) {
    const std::size_t size = std::min(bytes.find('\n'), bytes.size() - 1) + 1;
    units.resize(size);
    const int count = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(), static_cast<int>(size),
                                          units.data(), static_cast<int>(size));
    text.utf8 += utf16_to_utf8(std::u16string(units.begin(), units.begin() + count));
    text.is_whole = count > 0;
    bytes.remove_prefix(size);
  }
  return text;
}

#elif defined(RIGPROOF_ICONV)

std::optional<ConvertedText> converted_by_system(std::string_view bytes, std::string_view encoding) {
  if (encoding.find('/') != std::string_view::npos) return std::nullopt;  // iconv would read options there.
  constexpr std::size_t most_growth = 4;
  std::string input(bytes);
  std::string output(input.size() * most_growth, '\0');
  iconv_t converter = iconv_open("UTF-8", std::string(encoding).c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  char* from = input.data();
  char* to = output.data();
  std::size_t unread = input.size();
  std::size_t room = output.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  output.resize(output.size() - room);
  return ConvertedText{std::move(output), unread == 0};
}

#else

std::optional<ConvertedText> converted_by_system(std::string_view /*bytes*/, std::string_view /*encoding*/) {
  return std::nullopt;
}

#endif

}  // namespace

std::optional<ConvertedText> from_legacy_encoding(std::string_view bytes, std::string_view encoding) {
  encoding = as_browsers_read(encoding);
  return encoding == "windows-1252" ? from_windows_1252(bytes) : converted_by_system(bytes, encoding);
}

}  // namespace rigproof::spriter
