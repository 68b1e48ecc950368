rigproof_need(png)
rigproof_library(pixels PUBLIC rigproof::diff PRIVATE PNG::PNG)
