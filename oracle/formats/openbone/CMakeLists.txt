rigproof_library(format_openbone PUBLIC rigproof::run PRIVATE rigproof::openbone)
