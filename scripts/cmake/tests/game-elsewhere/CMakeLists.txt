# A game without exceptions or RTTI, which ci/platforms builds against each platform's installation and runs.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)
find_package(rigproof 0.1 REQUIRED COMPONENTS c_static)

get_filename_component(root ../../../.. ABSOLUTE)
configure_file(${root}/examples/game/main.c main.cpp COPYONLY)
add_executable(game ${PROJECT_BINARY_DIR}/main.cpp)
target_link_libraries(game PRIVATE rigproof::c_static)
target_compile_options(game PRIVATE -fno-exceptions -fno-rtti)
if(EMSCRIPTEN)
  target_link_options(game PRIVATE -O1 -sNODERAWFS -sALLOW_MEMORY_GROWTH -Wno-version-check)
endif()

add_custom_target(play COMMAND game walk ${root}/fixtures/dragonbones/hero/hero_ske.json)
