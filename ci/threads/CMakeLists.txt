# Each format's tests/crowd_test.cpp and the runtime, under ThreadSanitizer. ci/sanitize builds and runs it.
cmake_minimum_required(VERSION 3.22)
project(rigproof_threads LANGUAGES CXX)

get_filename_component(root ../.. ABSOLUTE)
set(CMAKE_UNITY_BUILD ON)
set(RIGPROOF_WHOLE_UNITS ON)
add_compile_options(-fsanitize=thread -g1)
add_link_options(-fsanitize=thread)
add_subdirectory(${root} rigproof)

find_package(Catch2 REQUIRED)
file(GLOB tests CONFIGURE_DEPENDS ${root}/runtime/*/tests/crowd_test.cpp)
list(TRANSFORM tests REPLACE ".*/([^/]+)/tests/crowd_test.cpp" "rigproof::\\1" OUTPUT_VARIABLE formats)
add_executable(crowd_tests ${tests})
target_include_directories(crowd_tests PRIVATE ${root}/runtime/core/tests/support)
target_compile_definitions(crowd_tests PRIVATE RIGPROOF_SOURCE_DIR="${root}")
target_link_libraries(crowd_tests PRIVATE ${formats} rigproof::support Catch2::Catch2WithMain)
