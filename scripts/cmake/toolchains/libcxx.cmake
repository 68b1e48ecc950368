# This machine, with Debian's clang-16 and libc++, the standard library of macOS, iOS, Android and Emscripten.
set(CMAKE_C_COMPILER clang-16)
set(CMAKE_CXX_COMPILER clang++-16)
set(CMAKE_CXX_FLAGS_INIT -stdlib=libc++)
# The system's C++ libraries were built for libstdc++.
foreach(package fmt simdjson hwy pugixml Catch2)
  set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
endforeach()
