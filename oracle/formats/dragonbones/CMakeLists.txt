rigproof_library(format_dragonbones PUBLIC rigproof::explore PRIVATE rigproof::dragonbones)
