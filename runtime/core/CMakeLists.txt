rigproof_library(core PRIVATE fmt::fmt simdjson::simdjson)
target_include_directories(rigproof_core PRIVATE support)

# What the project's own readers share. Not part of the API that games use.
add_library(rigproof_support INTERFACE)
add_library(rigproof::support ALIAS rigproof_support)
target_include_directories(rigproof_support INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/support>)
target_link_libraries(rigproof_support INTERFACE rigproof::core fmt::fmt)
