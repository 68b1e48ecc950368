find_package(PNG REQUIRED)
rigproof_library(pixels PUBLIC rigproof::diff PRIVATE PNG::PNG)
