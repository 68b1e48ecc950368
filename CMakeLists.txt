cmake_minimum_required(VERSION 3.22)
project(rigproof VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Conformance checks and a runtime for 2D skeletal animation")

option(RIGPROOF_TOOLS "Build the rigproof command and the examples" ${PROJECT_IS_TOP_LEVEL})
option(RIGPROOF_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(RIGPROOF_INSTALL "Make the rules for cmake --install and CPack" ${PROJECT_IS_TOP_LEVEL})
option(RIGPROOF_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(RIGPROOF_WERROR "Treat compiler warnings as errors" OFF)
set(RIGPROOF_FORMATS "" CACHE STRING "The formats to build, such as dragonbones;spriter. Empty means all")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

if(RIGPROOF_SANITIZE)
  set(RIGPROOF_INSTALL OFF)
endif()

include(scripts/cmake/flags.cmake)
include(scripts/cmake/targets.cmake)
if(RIGPROOF_INSTALL)
  include(GNUInstallDirs)
elseif(NOT PROJECT_IS_TOP_LEVEL AND NOT RIGPROOF_TOOLS AND NOT RIGPROOF_TESTS)
  # A game builds only what it links.
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)

if(RIGPROOF_TESTS)
  enable_testing()
  find_package(Catch2 REQUIRED)
  add_library(rigproof_testing INTERFACE)
  target_include_directories(rigproof_testing INTERFACE runtime/core/tests/support)
  target_compile_definitions(rigproof_testing INTERFACE RIGPROOF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(rigproof_testing INTERFACE Catch2::Catch2WithMain rigproof::support)
endif()

add_subdirectory(runtime)

if(RIGPROOF_TOOLS)
  add_subdirectory(oracle/common)
  add_subdirectory(scenarios)
  add_subdirectory(oracle/trace)
  add_subdirectory(oracle/diff)
  add_subdirectory(oracle/pixels)
  add_subdirectory(oracle/run)
  add_subdirectory(oracle/explore)
  rigproof_add_folders(oracle/formats formats)
  add_subdirectory(reports)
  add_subdirectory(oracle/cli)
  foreach(target scenarios explore reports cli)
    rigproof_rarely_run(rigproof_${target})
  endforeach()
  rigproof_add_folders(examples examples)
endif()

include(ci/fuzzers.cmake)

if(RIGPROOF_INSTALL)
  include(scripts/cmake/install.cmake)
endif()

if(RIGPROOF_SANITIZE)
  # Instrumented code is slow to optimise, so only the reading and writing of JSON is: tests spend most there.
  foreach(target rigproof_core rigproof_trace)
    if(TARGET ${target})
      target_compile_options(${target} PRIVATE -O1)
    endif()
  endforeach()
endif()
