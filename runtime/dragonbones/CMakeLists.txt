rigproof_need(hwy)

# -O3 would make the library a quarter larger, and no quicker.
if(NOT MSVC)
  add_compile_options($<$<CONFIG:Release>:-O2>)
endif()
rigproof_library(dragonbones PUBLIC rigproof::core PRIVATE rigproof::support hwy::hwy
  SMALL defects playback rig rig_slots binding/recognition load/atlas_folder load/newer_content load/pairing load/scale
    play/borrow_* play/boxes play/build play/displays play/frame_cache play/hit play/order)

# Highway includes this file in itself, and unoptimised vector code is too slow even for a debug build.
set_source_files_properties(src/vector/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "$<$<NOT:$<OR:$<CONFIG:Release>,$<CXX_COMPILER_ID:MSVC>>>:-O2>")
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  # With NEON's interleaved loads, g++ 12 never finishes this pass.
  set_property(SOURCE src/vector/kernels.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-dce)
endif()
