rigproof_library(core PRIVATE fmt::fmt simdjson::simdjson)
target_include_directories(rigproof_core PRIVATE support)

# Headers only, so an installation does not need it. The namespace keeps it apart from a game's own copy.
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)
target_include_directories(rigproof_core SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
target_compile_definitions(rigproof_core PRIVATE RAPIDJSON_NAMESPACE=rigproof::rapidjson)

# What the project's own readers share. Not part of the API that games use.
add_library(rigproof_support INTERFACE)
add_library(rigproof::support ALIAS rigproof_support)
target_include_directories(rigproof_support INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/support>)
target_link_libraries(rigproof_support INTERFACE rigproof::core fmt::fmt)
