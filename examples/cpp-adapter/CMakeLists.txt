add_executable(cpp-adapter adapter.cpp)
target_link_libraries(cpp-adapter PRIVATE rigproof::dragonbones rigproof::nlohmann
  $<TARGET_NAME_IF_EXISTS:rigproof_windows_program>)
rigproof_node_tests(example_cpp_adapter)
