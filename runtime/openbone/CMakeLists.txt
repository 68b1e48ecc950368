option(RIGPROOF_SCRIPTS "Run OpenBone's scripts, if QuickJS can be had" ON)

rigproof_library(openbone PUBLIC rigproof::core PRIVATE rigproof::support)
if(WIN32)
  # The macros of <windows.h> must not reach other files.
  set_source_files_properties(src/script/own_stack.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

# A QuickJS that is already built is taken only from these folders, since a distribution's may have another API.
set(prebuilt "")
foreach(root ${QUICKJS_ROOT} $ENV{QUICKJS_ROOT} ${PROJECT_SOURCE_DIR}/build/deps/quickjs)
  if(NOT prebuilt AND EXISTS ${root}/lib/quickjs/libquickjs.a AND EXISTS ${root}/include/quickjs/quickjs.h)
    set(prebuilt ${root})
  endif()
endforeach()
# The environment's and that of scripts/setup are for this machine.
if(RIGPROOF_DOWNLOAD STREQUAL ALWAYS OR (CMAKE_CROSSCOMPILING AND NOT QUICKJS_ROOT))
  set(prebuilt "")
endif()

if(RIGPROOF_SCRIPTS AND prebuilt)
  target_include_directories(rigproof_openbone SYSTEM PRIVATE ${prebuilt}/include)
  target_link_libraries(rigproof_openbone PRIVATE $<BUILD_INTERFACE:${prebuilt}/lib/quickjs/libquickjs.a>
    $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/rigproof/libquickjs.a>)
  if(RIGPROOF_INSTALL)
    # Its licence is the comment that opens its header.
    install(FILES ${prebuilt}/lib/quickjs/libquickjs.a DESTINATION ${CMAKE_INSTALL_LIBDIR}/rigproof COMPONENT runtime)
    file(READ ${prebuilt}/include/quickjs/quickjs.h header)
    string(FIND "${header}" "*/" end)
    string(SUBSTRING "${header}" 0 ${end} licence)
    string(REGEX REPLACE "(^|\n)[ /]\\* ?" "\\1" licence "${licence}")
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/LICENSE.quickjs "${licence}")
    foreach(component runtime tools)
      install(FILES ${CMAKE_CURRENT_BINARY_DIR}/LICENSE.quickjs DESTINATION ${CMAKE_INSTALL_DOCDIR}
        COMPONENT ${component})
    endforeach()
  endif()
else()
  # Microsoft's compiler cannot build it.
  if(RIGPROOF_SCRIPTS AND NOT MSVC)
    rigproof_need(quickjs OPTIONAL)
  endif()
  if(NOT TARGET rigproof::quickjs)
    message(STATUS "No QuickJS: OpenBone documents with scripts will be refused")
    return()
  endif()
  # Unoptimised, its frames are so large that a script could not recurse far. More takes long to compile.
  target_compile_options(rigproof_bundled_quickjs PRIVATE -O1)
  target_link_libraries(rigproof_openbone PRIVATE rigproof::quickjs)
endif()
target_compile_definitions(rigproof_openbone PRIVATE RIGPROOF_QUICKJS)
target_link_libraries(rigproof_openbone PRIVATE Threads::Threads)
