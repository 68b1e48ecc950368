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
target_link_libraries(rigproof_fuzz PUBLIC rigproof::support)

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

# Makes the program fuzz_NAME from FOLDER/fuzz, which defines the TARGETS.
function(rigproof_fuzzer name folder)
  cmake_parse_arguments(PARSE_ARGV 2 fuzzer "" "" "TARGETS;USES")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/fuzz/*.cpp)
  add_executable(fuzz_${name} ${sources})
  target_link_libraries(fuzz_${name} PRIVATE ${fuzzer_USES})
  target_include_directories(fuzz_${name} PRIVATE ${folder}/src)
  if(RIGPROOF_FUZZ)
    target_link_libraries(fuzz_${name} PRIVATE rigproof_fuzz_libfuzzer -fsanitize=fuzzer)
    return()
  endif()
  target_link_libraries(fuzz_${name} PRIVATE rigproof_fuzz_replay)
  foreach(target IN LISTS fuzzer_TARGETS)
    file(GLOB findings CONFIGURE_DEPENDS ${folder}/fuzz/findings/${target}-*)
    add_test(NAME fuzz/${target} COMMAND fuzz_${name} ${target} ${findings})
  endforeach()
endfunction()

rigproof_fuzzer(dragonbones runtime/dragonbones TARGETS dragonbones-json dragonbones-binary USES rigproof::dragonbones)
rigproof_fuzzer(spriter runtime/spriter TARGETS scml scon USES rigproof::spriter)
rigproof_fuzzer(openbone runtime/openbone TARGETS openbone-json openbone-binary USES rigproof::openbone)
rigproof_fuzzer(scenario oracle/cli TARGETS scenario
  USES rigproof::format_dragonbones rigproof::format_spriter rigproof::format_openbone)
rigproof_fuzzer(trace oracle/diff TARGETS trace USES rigproof::diff)
