# The program with which ci/platforms compares traces across systems. It is built only on request.
add_executable(digest main.cpp)
target_include_directories(digest PRIVATE ${PROJECT_SOURCE_DIR}/oracle/trace/src ${PROJECT_SOURCE_DIR}/oracle/cli/src)
set_target_properties(digest PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(RIGPROOF_TOOLS)
  target_link_libraries(digest PRIVATE rigproof_formats)
  return()
endif()

# The command cannot be built for every system, so this compiles just the part of it that plays scenarios.
rigproof_need(nlohmann OPTIONAL)
if(NOT TARGET rigproof::nlohmann)
  return()
endif()
set(oracle ${PROJECT_SOURCE_DIR}/oracle)
file(GLOB headers ${oracle}/*/include ${oracle}/formats/*/include ${PROJECT_SOURCE_DIR}/scenarios/include)
include_directories(${headers})
link_libraries(rigproof::runtime_formats rigproof::nlohmann)

function(digest_part name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/(diagnostics|drawing_rules)[.]cpp$")
  add_library(digest_${name} OBJECT ${sources})
  rigproof_unoptimised(digest_${name})
  set_target_properties(digest_${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(digest PRIVATE digest_${name})
endfunction()

digest_part(scenarios ${PROJECT_SOURCE_DIR}/scenarios/src/*.cpp)
digest_part(run ${oracle}/common/src/json_*.cpp ${oracle}/run/src/discover/format.cpp ${oracle}/run/src/judge/instance_player.cpp
  ${oracle}/trace/src/binary_frame_writer.cpp ${oracle}/trace/src/frame.cpp ${oracle}/trace/src/groups.cpp)
foreach(format IN LISTS runtime_formats)
  digest_part(${format} ${oracle}/formats/${format}/src/*.cpp ${oracle}/formats/${format}/src/steps/*.cpp)
  target_include_directories(digest_${format} PRIVATE
    ${oracle}/formats/${format}/src ${PROJECT_SOURCE_DIR}/runtime/${format}/src)
  string(APPEND INCLUDES "#include \"formats/${format}.h\"\n")
  # Each format has these rules in a namespace of its own.
  file(STRINGS ${oracle}/formats/${format}/src/drawing_rules.h opening REGEX "^namespace")
  string(APPEND RULES "${opening} NO_DRAWING_RULES }\n")
  string(APPEND FORMATS "FORMAT(${format}) ")
endforeach()
configure_file(left_out.cpp.in left_out.cpp @ONLY)
target_sources(digest PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/left_out.cpp)
target_link_libraries(digest PRIVATE rigproof::runtime rigproof::support rigproof::nlohmann)
target_link_options(digest PRIVATE ${node_program})
rigproof_unoptimised(digest)

# CMake knows how to run it: under Wine, qemu or Node, or as it is.
add_custom_target(digests COMMAND digest ../scenarios.jsonl digests.txt WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
