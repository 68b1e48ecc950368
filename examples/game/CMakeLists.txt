add_executable(game main.cpp)
target_link_libraries(game PRIVATE rigproof::runtime)

if(RIGPROOF_TESTS)
  set(hero ${PROJECT_SOURCE_DIR}/fixtures/dragonbones/hero)
  add_test(NAME game COMMAND game ${hero}/hero_ske.json)
  set_tests_properties(game PROPERTIES PASS_REGULAR_EXPRESSION
    "sound footfall in walk.*sound footfall in run.*drew 14 items from hero_tex.png; now playing idle")
endif()
