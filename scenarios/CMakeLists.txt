rigproof_library(scenarios PUBLIC rigproof::support)
