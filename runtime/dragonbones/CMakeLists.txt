rigproof_need(hwy)

rigproof_library(dragonbones PUBLIC rigproof::core PRIVATE rigproof::support hwy::hwy)

# Highway includes this file in itself, and unoptimised vector code is too slow even for a debug build.
set_source_files_properties(src/vector/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "$<$<NOT:$<OR:$<CONFIG:Release>,$<CXX_COMPILER_ID:MSVC>>>:-O2>")
