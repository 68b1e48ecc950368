rigproof_need(simdjson rapidjson)
rigproof_library(core PRIVATE fmt::fmt simdjson::simdjson
  SMALL candidate error files json_check wording APART base64 candidate js_math_batch)
target_include_directories(rigproof_core PRIVATE support)

# Headers only, so an installation does not need it. The namespace keeps it apart from a game's own copy.
target_link_libraries(rigproof_core PRIVATE $<BUILD_INTERFACE:rigproof::rapidjson>)
target_compile_definitions(rigproof_core PRIVATE RAPIDJSON_NAMESPACE=rigproof::rapidjson)

include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__cpp_lib_to_chars charconv RIGPROOF_HAS_FROM_CHARS)
if(NOT RIGPROOF_HAS_FROM_CHARS)
  rigproof_need(fast_float)
  target_link_libraries(rigproof_core PRIVATE $<BUILD_INTERFACE:rigproof::fast_float>)
endif()
target_link_options(rigproof_core INTERFACE ${wasm_exceptions})

# What the project's own readers share. Not part of the API that games use.
add_library(rigproof_support INTERFACE)
add_library(rigproof::support ALIAS rigproof_support)
target_include_directories(rigproof_support INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/support>)
target_link_libraries(rigproof_support INTERFACE rigproof::core fmt::fmt)
