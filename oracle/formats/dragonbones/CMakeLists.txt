rigproof_library(format_dragonbones PUBLIC rigproof::explore PRIVATE rigproof::runtime)
target_include_directories(rigproof_format_dragonbones PRIVATE ${PROJECT_SOURCE_DIR}/runtime/dragonbones/src)
