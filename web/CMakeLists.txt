# wasm.wasm and its loader wasm.js: the C API, without what needs files. scripts/package-web packs them.
set(header ${PROJECT_SOURCE_DIR}/runtime/c/include/rigproof/rigproof.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "rigproof_[a-z_]+[(]" exports "${declarations}")
list(TRANSFORM exports REPLACE "(.*)[(]" "_\\1")
list(REMOVE_ITEM exports _rigproof_asset_load)
list(JOIN exports , exports)

# CMake wants a source.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_executable(rigproof_web ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
set_target_properties(rigproof_web PROPERTIES OUTPUT_NAME wasm)
target_link_libraries(rigproof_web PRIVATE rigproof::c_static)
target_link_options(rigproof_web PRIVATE
  -Wno-version-check --no-entry -sEXPORTED_FUNCTIONS=_malloc,_free,${exports}
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString,addFunction -sALLOW_TABLE_GROWTH
  -sMODULARIZE -sEXPORT_ES6 -sINCOMING_MODULE_JS_API=wasmBinary
  # Given the bytes, the loader for browsers runs under Node too, and imports nothing that bundlers would miss.
  -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)

# The licences of what is linked in.
function(rigproof_copy_licenses name folder)
  file(GLOB texts LIST_DIRECTORIES false ${folder}/LICENSE* ${folder}/license* ${folder}/COPYRIGHT)
  file(COPY ${texts} DESTINATION licenses/${name})
endfunction()
foreach(name fmt simdjson rapidjson fast_float hwy pugixml quickjs)
  get_property(source GLOBAL PROPERTY rigproof_source_of_${name})
  if(source)
    rigproof_copy_licenses(${name} ${source})
  endif()
endforeach()
rigproof_copy_licenses(emscripten ${EMSCRIPTEN_ROOT_PATH})
rigproof_copy_licenses(musl ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl)
rigproof_copy_licenses(libc++ ${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx)
