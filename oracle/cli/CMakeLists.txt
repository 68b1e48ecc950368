rigproof_need(cli11 toml)

# CLI11 and toml++ are slow to optimise and run once. They are linked late, or their unoptimised copies of the standard
# library's templates would serve the whole program.
add_library(rigproof_arguments STATIC src/arguments.cpp src/config_file.cpp)
target_link_libraries(rigproof_arguments PRIVATE rigproof::run CLI11::CLI11 rigproof::toml)
target_compile_options(rigproof_arguments PRIVATE -O0)

# The list of formats: each folder NAME of oracle/formats has formats/NAME.h, which declares formats::NAME().
set(INCLUDES "")
set(ENTRIES "")
foreach(format IN LISTS formats)
  string(APPEND INCLUDES "#include \"formats/${format}.h\"\n")
  string(APPEND ENTRIES "&formats::${format}(), ")
endforeach()
configure_file(src/formats.cpp.in formats.cpp @ONLY)
add_library(rigproof_formats STATIC ${CMAKE_CURRENT_BINARY_DIR}/formats.cpp)
list(TRANSFORM formats PREPEND rigproof::format_ OUTPUT_VARIABLE format_libraries)
target_include_directories(rigproof_formats PRIVATE src)
target_link_libraries(rigproof_formats PUBLIC rigproof::run PRIVATE ${format_libraries})

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(arguments|config_file)[.]cpp$")
add_library(rigproof_cli OBJECT ${sources})
target_link_libraries(rigproof_cli PRIVATE rigproof::explore rigproof::reports rigproof_formats rigproof_arguments)
if(WIN32)
  enable_language(RC)
  add_subdirectory(windows)
endif()
set(program_parts rigproof_cli $<TARGET_NAME_IF_EXISTS:rigproof_windows_program>)

add_executable(rigproof)
target_link_libraries(rigproof PRIVATE ${program_parts})
set_target_properties(rigproof PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(RIGPROOF_INSTALL)
  # The same program, but that it looks for the drivers from where it stands and has never heard of the
  # checkout. Its own home.cpp takes the place of the one in rigproof::run.
  add_executable(rigproof_installed ../run/src/adapter/home.cpp)
  target_link_libraries(rigproof_installed PRIVATE ${program_parts} rigproof::run)
  file(RELATIVE_PATH home ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/rigproof)
  target_compile_definitions(rigproof_installed PRIVATE RIGPROOF_HOME="${home}" RIGPROOF_VERSION="${PROJECT_VERSION}")
  set_target_properties(rigproof_installed PROPERTIES OUTPUT_NAME rigproof RUNTIME_OUTPUT_DIRECTORY to-install)
endif()

if(RIGPROOF_TESTS)
  add_executable(formats_tests tests/switches_test.cpp)
  target_include_directories(formats_tests PRIVATE src)
  target_link_libraries(formats_tests PRIVATE rigproof_formats rigproof::explore rigproof_testing)
  rigproof_test(formats $<TARGET_FILE:formats_tests>)
endif()
rigproof_node_tests(cli)
