rigproof_library(run PUBLIC rigproof::scenarios rigproof::runtime rigproof::diff rigproof::pixels rigproof::os
  PRIVATE rigproof::runtime_formats Threads::Threads)
rigproof_need(xxhash)
target_link_libraries(rigproof_run PRIVATE rigproof::xxhash)
set_source_files_properties(src/adapter/home.cpp PROPERTIES
  COMPILE_DEFINITIONS "RIGPROOF_HOME=\"${PROJECT_SOURCE_DIR}\";RIGPROOF_VERSION=\"${PROJECT_VERSION}\""
  SKIP_UNITY_BUILD_INCLUSION ON)
