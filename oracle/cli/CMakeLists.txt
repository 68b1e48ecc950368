find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_executable(rigproof ${sources})
list(TRANSFORM formats PREPEND rigproof::format_ OUTPUT_VARIABLE format_libraries)
target_link_libraries(rigproof PRIVATE rigproof::explore rigproof::reports ${format_libraries} CLI11::CLI11)
set_target_properties(rigproof PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# CLI11 is slow to optimise and runs once.
set_source_files_properties(src/arguments.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)

rigproof_node_tests(cli)
