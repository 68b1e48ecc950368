# The fuzz targets. With RIGPROOF_FUZZ, which scripts/fuzz sets, they are libFuzzer programs. Otherwise each is a
# test that replays its seeds and the inputs kept in its folder's findings/.
option(RIGPROOF_FUZZ "Link the fuzz targets with libFuzzer" OFF)
if(NOT RIGPROOF_TOOLS OR NOT (RIGPROOF_FUZZ OR RIGPROOF_TESTS))
  return()
endif()

set(fuzz_kit ${PROJECT_SOURCE_DIR}/runtime/core/fuzz)
file(GLOB fuzz_sources CONFIGURE_DEPENDS ${fuzz_kit}/src/*.cpp)
add_library(rigproof_fuzz STATIC ${fuzz_sources})
target_include_directories(rigproof_fuzz PUBLIC ${fuzz_kit}/include PRIVATE ${fuzz_kit}/src)
target_compile_definitions(rigproof_fuzz PRIVATE RIGPROOF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(rigproof_fuzz PUBLIC rigproof::common)

# Both entry points are always compiled, so that neither rots.
foreach(entry libfuzzer replay)
  add_library(rigproof_fuzz_${entry} OBJECT ${fuzz_kit}/${entry}.cpp)
  target_include_directories(rigproof_fuzz_${entry} PRIVATE ${fuzz_kit}/src)
  target_link_libraries(rigproof_fuzz_${entry} PUBLIC rigproof_fuzz)
endforeach()

# What the targets and the mutator cover of themselves is no progress.
target_compile_options(rigproof_fuzz PUBLIC $<IF:$<BOOL:${RIGPROOF_FUZZ}>,-fno-sanitize=fuzzer-no-link,-O0>)

if(RIGPROOF_FUZZ)
  # The scenario target links these but barely runs them, and instrumented they are slow to compile.
  foreach(library rigproof_run rigproof_explore)
    target_compile_options(${library} PRIVATE -O0 -fno-sanitize=all)
  endforeach()
endif()

# Makes the program fuzz_NAME from FOLDER/fuzz, and links it with the further arguments. Each line of that
# folder's targets.txt has a target, then the sources whose words make its dictionary.
function(rigproof_fuzzer name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/fuzz/*.cpp)
  add_executable(fuzz_${name} ${sources})
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  target_include_directories(fuzz_${name} PRIVATE ${folder}/src)
  if(RIGPROOF_FUZZ)
    target_link_libraries(fuzz_${name} PRIVATE rigproof_fuzz_libfuzzer -fsanitize=fuzzer)
    return()
  endif()
  target_link_libraries(fuzz_${name} PRIVATE rigproof_fuzz_replay)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/fuzz/targets.txt)
  file(STRINGS ${folder}/fuzz/targets.txt targets)
  list(TRANSFORM targets REPLACE " .*" "")
  foreach(target IN LISTS targets)
    file(GLOB findings CONFIGURE_DEPENDS ${folder}/fuzz/findings/${target}-*)
    add_test(NAME fuzz/${target} COMMAND fuzz_${name} ${target} ${findings})
  endforeach()
endfunction()

foreach(format IN LISTS runtime_formats)
  if(EXISTS ${PROJECT_SOURCE_DIR}/runtime/${format}/fuzz/targets.txt)
    rigproof_fuzzer(${format} runtime/${format} rigproof::${format} $<TARGET_NAME_IF_EXISTS:rigproof_${format}_tools>)
  endif()
endforeach()
rigproof_fuzzer(scenario oracle/cli rigproof_formats)
rigproof_fuzzer(trace oracle/diff rigproof::diff)
