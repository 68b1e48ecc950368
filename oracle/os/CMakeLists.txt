# All that the command asks of the operating system. No other folder sees libuv or a system's own headers.
rigproof_need(libuv)
rigproof_library(os PUBLIC rigproof::support PRIVATE rigproof::libuv Threads::Threads)

# Each system has a SHA-256 that uses the processor's instructions for it. macOS has it in its C library.
if(WIN32)
  target_link_libraries(rigproof_os PRIVATE bcrypt)
  target_compile_definitions(rigproof_os PRIVATE NOMINMAX)
elseif(NOT APPLE)
  find_package(OpenSSL REQUIRED COMPONENTS Crypto)
  target_link_libraries(rigproof_os PRIVATE OpenSSL::Crypto)
endif()
