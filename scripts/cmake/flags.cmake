# How our code is compiled. All of it is set on this folder, so none of it reaches a project that includes ours.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
else()
  # Optimising at link time would put our code under the game's flags.
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
endif()

# From version 12.2 on, <fmt/core.h> otherwise lacks fmt::format.
add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)
if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
endif()
if(MSVC)
  # 5030 is about the attributes that are meant for other compilers.
  add_compile_options(/fp:precise /utf-8 /bigobj /Gy /wd5030 "$<$<COMPILE_LANGUAGE:CXX>:/EHsc;/permissive->"
    $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  return()
endif()

set(wasm_exceptions "")
if(EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
  # By default nothing is caught. A game that has chosen how keeps its choice.
  if(NOT CMAKE_CXX_FLAGS MATCHES "-f(wasm-)?exceptions")
    set(wasm_exceptions -fwasm-exceptions)
    add_compile_options(${wasm_exceptions})
  endif()
endif()

# Undo the flags of a game or a packager that would change results. Theirs come first on the command line.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
if(NOT PROJECT_IS_TOP_LEVEL OR "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" MATCHES "math|-Ofast|(^| )-m")
  add_compile_options(-fno-fast-math)
  add_link_options(-fno-fast-math)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    add_compile_options(-fno-single-precision-constant)
    # Before version 13, the vectoriser fuses a multiply and an add in spite of -ffp-contract=off.
    if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13 AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
      add_compile_options(-mno-fma -mno-fma4 -mno-avx512f)
    endif()
  endif()
endif()

# A fused multiply-add rounds once where the references round twice.
add_compile_options(-ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Otherwise position-independent code inlines no function that another file could call.
  add_compile_options(-fno-semantic-interposition)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  # Errors are exceptions.
  add_compile_options(-fexceptions -fno-lto)
endif()

if(PROJECT_IS_TOP_LEVEL OR RIGPROOF_WERROR)
  add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # g++ 12 sees an overlap in "text" + std::string, and takes a unity build's sources for headers.
    add_compile_options(-Wno-restrict $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
  endif()
else()
  # A game's choice of warnings, with its -Werror, is not for our code.
  add_compile_options(-w)
endif()
if(RIGPROOF_WERROR)
  add_compile_options(-Werror)
endif()

if(RIGPROOF_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()
