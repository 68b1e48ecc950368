# How a folder becomes targets.

# The current folder's include/ holds what users of `target` see.
function(rigproof_public_headers target)
  set(kind "")
  # A game's warnings should not fire on our headers.
  if(NOT PROJECT_IS_TOP_LEVEL)
    set(kind SYSTEM)
  endif()
  target_include_directories(${target} ${kind} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
endfunction()

# Registers a test. One that passes but leaves out some of its cases shows as skipped.
function(rigproof_test name)
  if(CMAKE_HOST_WIN32)
    add_test(NAME ${name} COMMAND ${ARGN})
    return()
  endif()
  add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/scripts/skips test ${name} ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# For code in which no time is spent: optimising it fully would only lengthen the first build.
function(rigproof_rarely_run target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# For tests. RIGPROOF_TEST_LINKER, if it is set, is a command that is given the one that would link them.
function(rigproof_unoptimised target)
  if(RIGPROOF_TEST_LINKER)
    set_target_properties(${target} PROPERTIES CXX_LINKER_LAUNCHER "${RIGPROOF_TEST_LINKER}")
  endif()
  target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/Od,-O0>)
endfunction()

# Makes the library rigproof::NAME from the current folder: public headers in include/, code in src/,
# Catch2 tests in tests/. A library sees only the headers of what it lists as PUBLIC or PRIVATE.
function(rigproof_library name)
  cmake_parse_arguments(PARSE_ARGV 1 uses "" "" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
  file(GLOB inspection CONFIGURE_DEPENDS src/inspect/*.cpp)
  file(GLOB kit CONFIGURE_DEPENDS src/kit/*.cpp)
  list(REMOVE_ITEM sources ${inspection} ${kit})
  add_library(rigproof_${name} STATIC ${sources})
  add_library(rigproof::${name} ALIAS rigproof_${name})
  target_compile_features(rigproof_${name} PUBLIC cxx_std_20)
  rigproof_public_headers(rigproof_${name})
  target_include_directories(rigproof_${name} PRIVATE src)
  target_link_libraries(rigproof_${name} PUBLIC ${uses_PUBLIC} PRIVATE ${uses_PRIVATE})

  # Objects of their own even in a unity build, so that a game that does not inspect does not link them.
  foreach(part inspection kit)
    if(${part})
      add_library(rigproof_${name}_${part} OBJECT ${${part}})
      target_include_directories(rigproof_${name}_${part} PRIVATE include src)
      target_link_libraries(rigproof_${name}_${part} PRIVATE ${uses_PUBLIC} ${uses_PRIVATE})
      target_sources(rigproof_${name} PRIVATE $<TARGET_OBJECTS:rigproof_${name}_${part}>)
    endif()
  endforeach()
  if(kit)
    target_include_directories(rigproof_${name}_kit PRIVATE $<TARGET_PROPERTY:rigproof_${name},INCLUDE_DIRECTORIES>)
    rigproof_rarely_run(rigproof_${name}_kit)
  endif()

  file(GLOB tests CONFIGURE_DEPENDS tests/*.cpp)
  if(RIGPROOF_TESTS AND tests)
    add_executable(${name}_tests ${tests})
    target_include_directories(${name}_tests PRIVATE src)
    target_link_libraries(${name}_tests PRIVATE rigproof_${name} ${uses_PRIVATE} rigproof_testing)
    # Optimising Catch2's macros takes longer than running them.
    rigproof_unoptimised(${name}_tests)
    rigproof_test(${name} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${name}_tests>)
  endif()
  rigproof_node_tests(${name})
endfunction()

# Registers each tests/*.test.js of the current folder. They find the program through $RIGPROOF.
function(rigproof_node_tests name)
  if(NOT RIGPROOF_TESTS OR NOT RIGPROOF_TOOLS OR CMAKE_CROSSCOMPILING)
    return()
  endif()
  file(GLOB scripts CONFIGURE_DEPENDS tests/*.test.js)
  foreach(script IN LISTS scripts)
    get_filename_component(stem ${script} NAME)
    string(REPLACE .test.js "" stem ${stem})
    rigproof_test(${name}/${stem} node --test-reporter=spec ${script})
    set_tests_properties(${name}/${stem} PROPERTIES ENVIRONMENT RIGPROOF=${PROJECT_BINARY_DIR}/rigproof)
    if(script MATCHES "[.]slow[.]test[.]js$")
      set_tests_properties(${name}/${stem} PROPERTIES LABELS slow)
    endif()
  endforeach()
endfunction()

# Adds every folder under `parent` that has a CMakeLists.txt, and lists their names in `found`.
function(rigproof_add_folders parent found)
  file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
  set(names "")
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    get_filename_component(name ${folder} NAME)
    add_subdirectory(${folder})
    list(APPEND names ${name})
  endforeach()
  set(${found} ${names} PARENT_SCOPE)
endfunction()
