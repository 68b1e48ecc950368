rigproof_library(run PUBLIC rigproof::scenarios rigproof::runtime rigproof::diff rigproof::pixels rigproof::os
  PRIVATE rigproof::runtime_formats Threads::Threads)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(rigproof_run SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
set_source_files_properties(src/adapter/home.cpp PROPERTIES
  COMPILE_DEFINITIONS "RIGPROOF_HOME=\"${PROJECT_SOURCE_DIR}\";RIGPROOF_VERSION=\"${PROJECT_VERSION}\""
  SKIP_UNITY_BUILD_INCLUSION ON)
