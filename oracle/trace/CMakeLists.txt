find_package(zstd REQUIRED)
rigproof_library(trace PUBLIC rigproof::common PRIVATE zstd::libzstd_shared)
