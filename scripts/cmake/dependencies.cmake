# The outside libraries. `rigproof_need(NAME)` gives a row's TARGET: the including project's own, or else the system's,
# or else one that is built here from the pinned source. needs.cmake explains the columns.
# The hashes are those that vcpkg's ports record for the same archives. A pin without one is a commit.
include(${CMAKE_CURRENT_LIST_DIR}/needs.cmake)

# ---- The runtime's ----

rigproof_dependency(fmt TARGET fmt::fmt PACKAGE fmt DEBIAN fmtlib GITHUB fmtlib/fmt 10.1.1
  SHA512 288c349baac5f96f527d5b1bed0fa5f031aa509b4526560c684281388e91909a280c3262a2474d963b5d1bf7064b1c9930c6677fe54a0d8f86982d063296a54c
  INCLUDE include SOURCES src/format.cc)

rigproof_dependency(simdjson TARGET simdjson::simdjson PACKAGE simdjson GITHUB simdjson/simdjson v3.12.3
  SHA512 4faec35e2697de4a68c08a3af8434da52dc2fe448e501766146f89f4daaeae4fe928dd895b3526716c5972320dd83bab89172f6fb22ff8cd8b9abd47f6eeef78
  INCLUDE include src SOURCES src/simdjson.cpp)

rigproof_dependency(rapidjson TARGET rigproof::rapidjson HEADER rapidjson/reader.h
  GITHUB Tencent/rapidjson 24b5e7a8b27f42fa16b96fc70aade9106cf7102f
  SHA512 50f8723414a6e63eadd45f97be5c44e9fff2d06216c8cc4df802f5bfc2a9416a039f2c69e9bb1882f7e756cd38a7097eea05cab76c739f45805dc41617140799
  INCLUDE include)

rigproof_dependency(fast_float TARGET rigproof::fast_float HEADER fast_float/fast_float.h DEBIAN fast-float
  GITHUB fastfloat/fast_float v8.0.0
  SHA512 b4cf0a4802fa26eba2cd371b243bf8f9b662019c957d6f50b43e23937fac06845a9d10db0d4381e74549712237a00c0cfbfc7483d3bdb1a9d3b2185f8a62ad25
  INCLUDE include)

rigproof_dependency(hwy TARGET hwy::hwy PACKAGE hwy DEBIAN highway GITHUB google/highway 1.2.0
  SHA512 e94b9cc51c81157ccd6bf4d6163445b1acc1a2667dc2650d1c4aea0a5021989c08dafcb92564fcbecb9445ab2f1779051260be2f5b29c3932803b8a42ed2f824
  INCLUDE . SOURCES hwy/abort.cc hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc DEFINE HWY_STATIC_DEFINE)

rigproof_dependency(pugixml TARGET pugixml::pugixml PACKAGE pugixml GITHUB zeux/pugixml v1.14
  SHA512 730d203829eb24d6e1c873f9b921ae97cf7a157fd45504151bc2e61adea5c536eaf33ff38c5ad61629b54a6686135ff1834a61102b4660fbb9ead4ecf20dfd34
  INCLUDE src SOURCES src/pugixml.cpp)

# The release of 2025-09-13. Its header is copied because a file beside it, VERSION, would hide <version> on macOS
# and Windows.
rigproof_dependency(quickjs TARGET rigproof::quickjs GITHUB bellard/quickjs fa628f8c523ecac8ce560c081411e91fcaba2d20
  COPY quickjs.h quickjs/quickjs.h SOURCES cutils.c dtoa.c libregexp.c libunicode.c quickjs.c
  OPTIONS -fwrapv -D_GNU_SOURCE [[-DCONFIG_VERSION="rigproof"]] -DCONFIG_STACK_CHECK -D__USE_MINGW_ANSI_STDIO
    $<$<PLATFORM_ID:Emscripten>:-DEMSCRIPTEN> MEND _rigproof_mend_quickjs)

# Debian's is of 2025-04-26, and crashes in two ways when a script's memory runs out while it makes an error: it
# tries for ever to give a backtrace to an error that it could not make, and it frees the one that it is working on.
function(_rigproof_mend_quickjs source made)
  file(STRINGS ${source}/VERSION version)
  if(NOT version STREQUAL 2025-04-26)
    return()
  endif()
  file(READ ${source}/quickjs.c code)
  string(REPLACE "if (add_backtrace) {" "if (add_backtrace && JS_IsObject(obj)) {" code "${code}")
  string(REPLACE "build_backtrace(ctx, rt->current_exception, NULL, 0, 0, 0);"
    "JSValue held = JS_DupValue(ctx, rt->current_exception); build_backtrace(ctx, held, NULL, 0, 0, 0); JS_FreeValue(ctx, held);"
    code "${code}")
  file(WRITE ${made}/quickjs.c.new "${code}")
  file(COPY_FILE ${made}/quickjs.c.new ${made}/quickjs.c ONLY_IF_DIFFERENT)
  set_source_files_properties(${made}/quickjs.c PROPERTIES INCLUDE_DIRECTORIES ${source})
  list(TRANSFORM files REPLACE ".*/quickjs[.]c$" ${made}/quickjs.c)
  set(files ${files} PARENT_SCOPE)
endfunction()

# ---- The command's ----

rigproof_dependency(zstd TARGET zstd::libzstd_shared PACKAGE zstd DEBIAN libzstd GITHUB facebook/zstd v1.5.7
  SHA512 26e441267305f6e58080460f96ab98645219a90d290a533410b1b0b1d2f870721c95f8384e342ee647c5e968385a5b7e30c2d04340c37f59b3e6d86762c3260c
  INCLUDE lib SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c OPTIONS -DZSTD_DISABLE_ASM)

rigproof_dependency(zlib TARGET ZLIB::ZLIB PACKAGE ZLIB GITHUB madler/zlib v1.3.1
  SHA512 8c9642495bafd6fad4ab9fb67f09b268c69ff9af0f4f20cf15dfc18852ff1f312bd8ca41de761b3f8d8e90e77d79f2ccacd3d4c5b19e475ecf09d021fdfe9088
  INCLUDE . SOURCES adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c)

rigproof_dependency(png TARGET PNG::PNG PACKAGE PNG DEBIAN libpng1.6 GITHUB pnggroup/libpng v1.6.58
  SHA512 65f54d805e1f7c46a5fc335b984e4cbd4f934e0f02fbf6673c13800b49a4c11fbeb4098eebfb33079527a56c3d933e97631f91ab68dbb31442982784f9241ace
  INCLUDE . COPY scripts/pnglibconf.h.prebuilt pnglibconf.h SOURCES png.c png[egmprsw]*.c pngtrans.c
  OPTIONS -DPNG_ARM_NEON_OPT=0 USES zlib)

rigproof_dependency(libuv TARGET rigproof::libuv HEADER uv.h LIBRARY uv uv_a libuv DEBIAN libuv1 GITHUB libuv/libuv v1.50.0
  SHA512 9073d9dcd17980a57c76030fb8a273300e06c25dc6494a9b1e7b16d849340820bd8188b8247cc5505b5a480ea9c56d970321c6a15c219c50c75c8a83b5ee4fb4
  ITS_TARGET uv_a)

rigproof_dependency(cli11 TARGET CLI11::CLI11 PACKAGE CLI11 GITHUB CLIUtils/CLI11 v2.4.1
  SHA512 965290d09977672d3bc3c57ca4b89a88c2c09461da6e866b18217d702d4d5a0977588fcb8fef1a3c3804e61ad80d276029f47469cc83dbfdc7021ee35f6b7269
  INCLUDE include)

rigproof_dependency(toml TARGET rigproof::toml HEADER toml++/toml.h DEBIAN tomlplusplus GITHUB marzer/tomlplusplus v3.4.0
  SHA512 c227fc8147c9459b29ad24002aaf6ab2c42fac22ea04c1c52b283a0172581ccd4527b33c1931e0ef0d1db6b6a53f9e9882c6d4231c7f3494cf070d0220741aa5
  INCLUDE include)

# The header that is looked for came with 3.11, the first version that takes a string_view for a key.
rigproof_dependency(nlohmann TARGET rigproof::nlohmann HEADER nlohmann/detail/abi_macros.hpp DEBIAN nlohmann-json3
  GITHUB nlohmann/json v3.11.2
  SHA512 70097c9bcd7a91254acbd41b8b68a6aaa371fc2dd7011f472917f69f1e2d2986155a0339dad791699d542e4a3be44dc49ae72ff73d0ee0ea4b34183296ce19a0
  INCLUDE include)

rigproof_dependency(xxhash TARGET rigproof::xxhash HEADER xxhash.h GITHUB Cyan4973/xxHash v0.8.3
  SHA512 8b5c8b9aad4e869f28310b12cc314037feda81d92f26c23eaecdb35dc65042ca2e65f2e9606033e62a31bcc737a9a950500ffcbdb8677d6ab20e820ea14f2b79
  INCLUDE .)

# ---- The tests' ----

# The release 2.13.10.
rigproof_dependency(catch2 TARGET Catch2::Catch2WithMain PACKAGE Catch2
  GITHUB catchorg/Catch2 182c910b4b63ff587a3440e08f84f70497e49a81
  INCLUDE single_include SOURCES src/catch_with_main.cpp OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>
    $<$<PLATFORM_ID:Emscripten>:-DCATCH_CONFIG_NO_POSIX_SIGNALS>)
