rigproof_library(format_dragonbones PUBLIC rigproof::run PRIVATE rigproof::dragonbones)
