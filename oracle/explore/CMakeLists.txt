rigproof_library(explore PUBLIC rigproof::run)
