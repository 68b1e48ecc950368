# Python cannot load a library that was built with sanitizers.
if(NOT RIGPROOF_SANITIZE)
  rigproof_node_tests(example_ctypes)
endif()
