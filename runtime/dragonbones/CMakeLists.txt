rigproof_library(dragonbones PUBLIC rigproof::core PRIVATE rigproof::support)
