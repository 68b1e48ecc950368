# How a folder becomes targets.

# For builds that are only checked: each library is compiled as one file, so that its headers are read once.
if(RIGPROOF_WHOLE_UNITS)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
endif()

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

# For code in which little time is spent: optimising it fully would only lengthen the first build.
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

function(_rigproof_sources_named result)
  set(sources "")
  foreach(pattern IN LISTS ARGN)
    file(GLOB matches CONFIGURE_DEPENDS src/${pattern}.cpp)
    list(APPEND sources ${matches})
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Makes the library rigproof::NAME from the current folder: public headers in include/, code in src/,
# Catch2 tests in tests/. A library sees only the headers of what it lists as PUBLIC or PRIVATE.
# SMALL has globs under src/ of the code in which a game spends no time. That is optimised for size.
# APART has those of the code that many games do not call. Each file stays an object of its own, which a linker can omit.
function(rigproof_library name)
  cmake_parse_arguments(PARSE_ARGV 1 uses "" "" "PUBLIC;PRIVATE;SMALL;APART")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
  if(NOT RIGPROOF_WHOLE_UNITS)
    file(GLOB inspection CONFIGURE_DEPENDS src/inspect/*.cpp)
    file(GLOB kit CONFIGURE_DEPENDS src/kit/*.cpp)
    _rigproof_sources_named(small ${uses_SMALL})
    _rigproof_sources_named(apart ${uses_APART})
    set_property(SOURCE ${apart} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
    file(GLOB binding CONFIGURE_DEPENDS src/binding/*.cpp)
    list(REMOVE_ITEM binding ${small} "")
    list(REMOVE_ITEM sources ${inspection} ${kit} ${binding} ${small})
  endif()
  add_library(rigproof_${name} STATIC ${sources})
  add_library(rigproof::${name} ALIAS rigproof_${name})
  target_compile_features(rigproof_${name} PUBLIC cxx_std_20)
  rigproof_public_headers(rigproof_${name})
  target_include_directories(rigproof_${name} PRIVATE src)
  target_link_libraries(rigproof_${name} PUBLIC ${uses_PUBLIC} PRIVATE ${uses_PRIVATE})

  # Objects of their own even in a unity build, so that a game links only the parts that it calls.
  foreach(part inspection kit binding small)
    if(${part})
      set(objects rigproof_${name}_${part})
      add_library(${objects} OBJECT ${${part}})
      target_include_directories(${objects} PRIVATE $<TARGET_PROPERTY:rigproof_${name},INCLUDE_DIRECTORIES>)
      target_compile_definitions(${objects} PRIVATE $<TARGET_PROPERTY:rigproof_${name},COMPILE_DEFINITIONS>)
      target_link_libraries(${objects} PRIVATE ${uses_PUBLIC} ${uses_PRIVATE})
      target_sources(rigproof_${name} PRIVATE $<TARGET_OBJECTS:${objects}>)
    endif()
  endforeach()
  if(kit)
    rigproof_rarely_run(rigproof_${name}_kit)
  endif()
  if(small)
    target_compile_options(rigproof_${name}_small PRIVATE $<$<CONFIG:Release>:$<IF:$<BOOL:${MSVC}>,/O1,-Os>>)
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
