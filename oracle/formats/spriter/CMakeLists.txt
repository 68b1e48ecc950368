rigproof_library(format_spriter PUBLIC rigproof::run rigproof::explore
  PRIVATE rigproof::runtime rigproof_spriter_tools)
target_include_directories(rigproof_format_spriter PRIVATE ${PROJECT_SOURCE_DIR}/runtime/spriter/src)
