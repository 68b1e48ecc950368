# What the command, or an adapter, links to be a Windows program whose text is UTF-8.
add_library(rigproof_windows_program INTERFACE)
# An 8 MB stack for each thread, as on Linux: the limits on nesting in files rest on it.
if(MSVC)
  target_sources(rigproof_windows_program INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/rigproof.manifest)
  target_link_options(rigproof_windows_program INTERFACE /STACK:8388608)
else()
  target_sources(rigproof_windows_program INTERFACE
    ${CMAKE_CURRENT_SOURCE_DIR}/rigproof.rc ${CMAKE_CURRENT_SOURCE_DIR}/no_wildcards.cpp)
  target_link_options(rigproof_windows_program INTERFACE LINKER:--stack,8388608)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
  target_sources(rigproof_windows_program INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/utf8_paths.cpp)
  target_link_options(rigproof_windows_program INTERFACE -static-libstdc++ LINKER:--wrap=mbrtowc)
endif()

add_executable(test-port EXCLUDE_FROM_ALL tests/test_port.cpp)
target_link_libraries(test-port PRIVATE rigproof_windows_program)
