#include "load/xml_text.h"
#include "testing.h"

#ifdef __GLIBC__
#include <iconv.h>
#endif

namespace rigproof::spriter {
namespace {

/// The second line of a file that declares this encoding.
std::string decoded_from(const std::string& encoding, const std::string& bytes) {
  const std::string text =
      decode_xml("<?xml version='1.0' encoding='" + encoding + "'?>\n" + bytes, "a.scml");
  return text.substr(text.find('\n') + 1);
}

/// glibc keeps its converters in files, which a cross compiler's copy of it comes without.
bool lacks_converters() {
#ifdef __GLIBC__
  iconv_t converter = iconv_open("UTF-8", "KOI8-R");
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    return testing::skipped_unless(false, "this glibc has no gconv modules");
  iconv_close(converter);
#endif
  return false;
}

}  // namespace

TEST_CASE("legacy encodings are read on every system") {
  CHECK(decoded_from("ISO-8859-1", "\x80\x8E\x93\x9F\xE9\xFF") == "€Ž“Ÿéÿ");
  if (lacks_converters()) return;
  CHECK(decoded_from("windows-1251", "\xF0\xF3\xEA\xE0") == "рука");
  CHECK(decoded_from("KOI8-R", "\xD2\xD5\xCB\xC1") == "рука");
  CHECK(decoded_from("ISO-8859-2", "r\xEAka") == "ręka");
  CHECK(decoded_from("Shift_JIS", "\x98\x72\n\x82\xA0") == "腕\nあ");
  CHECK(decoded_from("EUC-JP", "\xCF\xD3") == "腕");
  CHECK(decoded_from("GB2312", "\xCA\xD6") == "手");
  CHECK(decoded_from("Big5", "\xA4\xE2") == "手");
  CHECK(decoded_from("EUC-KR", "\xC6\xC8") == "팔");
}

TEST_CASE("a byte outside a legacy encoding is refused by its line") {
  using testing::error_of;
  using testing::has;
  CHECK_THAT(error_of([] { decoded_from("windows-1252", "a\n\x81\n"); }), has("line 3: a byte is not valid"));
  CHECK_THAT(error_of([] { decoded_from("cp", "a"); }), has("unknown encoding"));
  if (lacks_converters()) return;
  CHECK_THAT(error_of([] { decoded_from("Shift_JIS", "\x82\xA0\n\n\x82"); }),
             has("line 4: a byte is not valid"));
}

}  // namespace rigproof::spriter
