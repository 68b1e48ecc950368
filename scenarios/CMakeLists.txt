rigproof_library(scenarios PUBLIC rigproof::common)
