rigproof_library(format_openbone PUBLIC rigproof::run rigproof::explore PRIVATE rigproof::openbone)
