rigproof_need(hwy)

# -O3 would make the library a quarter larger, and a frame no quicker.
if(NOT MSVC)
  add_compile_options($<$<CONFIG:Release>:-O2>)
endif()
set(optional rig_boxes rig_slots binding/recognition load/atlas_folder load/pairing play/borrow_* play/boxes
  play/change_displays play/hit)
rigproof_library(dragonbones PUBLIC rigproof::core PRIVATE rigproof::support hwy::hwy APART ${optional}
  SMALL ${optional} asset bone_list defects playback rig load/nesting load/newer_content load/scale
    play/build play/displays play/frame_cache play/order)

# Highway includes this file in itself, and unoptimised vector code is too slow even for a debug build.
set_source_files_properties(src/vector/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "$<$<NOT:$<OR:$<CONFIG:Release>,$<CXX_COMPILER_ID:MSVC>>>:-O2>")
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  # With NEON's interleaved loads, g++ 12 never finishes this pass.
  set_property(SOURCE src/vector/kernels.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-dce)
endif()
