rigproof_need(zstd)
rigproof_library(trace PUBLIC rigproof::common PRIVATE zstd::libzstd_shared)
