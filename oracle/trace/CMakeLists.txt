find_package(zstd REQUIRED)
rigproof_library(trace PUBLIC rigproof::support PRIVATE zstd::libzstd_shared)
