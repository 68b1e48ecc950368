# librigproof.so: the formats that were built, behind the C API and with nothing else exported.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(rigproof_c SHARED ${sources})
add_library(rigproof::c ALIAS rigproof_c)
rigproof_public_headers(rigproof_c)
target_include_directories(rigproof_c PRIVATE src)
target_compile_definitions(rigproof_c PRIVATE RIGPROOF_VERSION="${PROJECT_VERSION}")
target_link_libraries(rigproof_c PRIVATE rigproof::runtime rigproof::support)

# Every function is exported even if its format is left out, so src/own.h sees every format's headers.
foreach(format IN LISTS known_formats)
  string(TOUPPER ${format} upper)
  target_include_directories(rigproof_c PRIVATE ../${format}/include)
  target_compile_definitions(rigproof_c PRIVATE RIGPROOF_WITH_${upper}=$<TARGET_EXISTS:rigproof_${format}>)
endforeach()

# The SONAME follows the ABI, not the release.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/src/exports.map)
set_target_properties(rigproof_c PROPERTIES OUTPUT_NAME rigproof SOVERSION 1 VERSION 1.0.0 LINK_DEPENDS ${exports})
target_link_options(rigproof_c PRIVATE LINKER:--version-script=${exports})
if(PROJECT_IS_TOP_LEVEL)
  set_target_properties(rigproof_c PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

if(RIGPROOF_TESTS AND NOT RIGPROOF_FORMATS)
  file(GLOB tests CONFIGURE_DEPENDS tests/*.cpp)
  add_executable(c_tests ${tests})
  target_link_libraries(c_tests PRIVATE rigproof::c rigproof_testing)
  target_compile_options(c_tests PRIVATE -O0)
  add_test(NAME c COMMAND c_tests)
endif()
if(NOT RIGPROOF_SANITIZE)
  rigproof_node_tests(c)
endif()
