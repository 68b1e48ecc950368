rigproof_library(diff PUBLIC rigproof::trace)
