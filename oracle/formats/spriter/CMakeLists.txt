rigproof_library(format_spriter PUBLIC rigproof::run PRIVATE rigproof::spriter_inspection)
