#include "rigproof/support/text.h"

#include "rigproof/support/base64.h"
#include "rigproof/support/files.h"
#include "rigproof/support/wording.h"
#include "testing.h"

using namespace rigproof;
using namespace std::string_view_literals;

TEST_CASE("text is decoded from the forms that editors save") {
  CHECK(decode_text("\xEF\xBB\xBF{}", "f") == "{}");
  CHECK(decode_text("\xFF\xFE{\0\x99\x9F\x3D\xD8\x00\xDE"sv, "f") == "{龙😀");
  CHECK(decode_text("\xFE\xFF\0{\0}"sv, "f") == "{}");
  CHECK(decode_text("{\0}\0"sv, "f") == "{}");
  CHECK(decode_text("\0#\x9F\x99"sv, "f") == "#龙");
  CHECK(decode_text("*\0"sv, "f") == "*");
  CHECK(decode_text("\xFF\xFE"sv, "f").empty());
  for (const std::string_view bytes : {"{}"sv, "\xEF\xBB\xBF{}"sv, "{\0}\0"sv}) {
    CHECK(decode_text(std::string(bytes), "f") == "{}");
  }
  CHECK_THAT(testing::error_of([] { decode_text("\xFF\xFE\x3D\xD8"sv, "f"); }), testing::has("surrogate"));
  CHECK_THAT(testing::error_of([] { decode_text("version https://git-lfs.github.com/spec/v1\n", "f"); }),
             testing::has("Git LFS pointer"));
}

TEST_CASE("UTF-8 is valid only in its shortest form, and without surrogates") {
  CHECK(utf8_length("😀a") == 4);
  CHECK(utf8_length("\0"sv) == 1);
  for (const char* broken : {"\x80", "\xC0\x80", "\xE9\xBE", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    CHECK(utf8_length(broken) == 0);
    CHECK_FALSE(is_utf8(broken));
  }
  CHECK(utf8_length("") == 0);
}

TEST_CASE("an unknown name gets a suggestion only where one is near") {
  const std::vector<std::string> known{"advance", "play"};
  CHECK(unknown_name("key", "paly", known) ==
        "unknown key \"paly\" (did you mean \"play\"?); the choices are advance, play");
  CHECK(unknown_name("key", "zzzzzz", known) == "unknown key \"zzzzzz\"; the choices are advance, play");
}

TEST_CASE("text from files stays text") {
  CHECK(printable("a\x1B[2J\n\xFF龙") == "a\\x1b[2J\\n\\xff龙");
}

TEST_CASE("lower-casing touches only ASCII letters") {
  CHECK(ascii_lower("Hero_SKE.Json@[É龙") == "hero_ske.json@[É龙");
}

TEST_CASE("base64 has the values of RFC 4648, and refuses what is not base64") {
  const std::vector<std::pair<std::string_view, std::string_view>> pairs{
      {"", ""}, {"f", "Zg=="}, {"fo", "Zm8="}, {"foobar", "Zm9vYmFy"}, {"\xFF\0\xFE\xFB"sv, "/wD++w=="}};
  for (const auto& [bytes, digits] : pairs) {
    std::string text = ",";
    append_base64(text, bytes);
    CHECK(text == "," + std::string(digits));
    CHECK(decode_base64(digits) == std::string(bytes));
  }
  CHECK(decode_base64("Zg") == "f");
  for (const char* broken : {"Z", "Zg=", "Z===", "Zm 9", "Zg==Zg==", "===="})
    CHECK_FALSE(decode_base64(broken));
}
