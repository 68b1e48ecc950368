rigproof_library(format_openbone PUBLIC rigproof::run rigproof::explore PRIVATE rigproof::runtime)
target_include_directories(rigproof_format_openbone PRIVATE ${PROJECT_SOURCE_DIR}/runtime/openbone/src)
