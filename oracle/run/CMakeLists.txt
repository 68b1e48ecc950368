rigproof_library(run PUBLIC rigproof::scenarios rigproof::diff PRIVATE Threads::Threads)
set_source_files_properties(src/home.cpp PROPERTIES
  COMPILE_DEFINITIONS RIGPROOF_HOME="${PROJECT_SOURCE_DIR}" SKIP_UNITY_BUILD_INCLUSION ON)
