# What all parts of the harness share, and no game needs.
rigproof_need(nlohmann)
rigproof_library(common PUBLIC rigproof::support rigproof::nlohmann)
