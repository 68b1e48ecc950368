# What all parts of the harness share, and no game needs.
rigproof_library(common PUBLIC rigproof::support)
