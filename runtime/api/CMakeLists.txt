# rigproof::runtime: one API for the formats that were built.
list(TRANSFORM runtime_formats PREPEND rigproof:: OUTPUT_VARIABLE built)
rigproof_library(runtime PUBLIC rigproof::core ${built} PRIVATE rigproof::support)

set(DECLARATIONS "")
set(ENTRIES "")
foreach(format IN LISTS known_formats)
  string(APPEND DECLARATIONS
    "namespace ${format} {\nextern const binding::Recognition recognition;\nbinding::Loader load_asset;\n}\n")
  if(format IN_LIST runtime_formats)
    string(APPEND ENTRIES "{${format}::recognition, ${format}::load_asset}, ")
  else()
    string(APPEND ENTRIES "{${format}::recognition, nullptr}, ")
    target_sources(rigproof_runtime PRIVATE ../${format}/src/binding/recognition.cpp)
  endif()
endforeach()
configure_file(src/formats.cpp.in formats.cpp @ONLY)
target_sources(rigproof_runtime PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/formats.cpp)

# src/formats.h, through which the harness recognises and loads. Not part of the API that games use.
add_library(rigproof_runtime_formats INTERFACE)
add_library(rigproof::runtime_formats ALIAS rigproof_runtime_formats)
target_include_directories(rigproof_runtime_formats INTERFACE src)
target_link_libraries(rigproof_runtime_formats INTERFACE rigproof::runtime rigproof::support)
