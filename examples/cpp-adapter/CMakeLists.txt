add_executable(cpp-adapter adapter.cpp)
target_link_libraries(cpp-adapter PRIVATE rigproof::dragonbones rigproof::support)
rigproof_node_tests(example_cpp_adapter)
