option(RIGPROOF_SCRIPTS "Run OpenBone's scripts, if QuickJS is found" ON)

rigproof_library(openbone PUBLIC rigproof::core PRIVATE rigproof::support)

# scripts/setup-quickjs fills the last of these folders. Globbing makes a build notice when it does.
# The system's folders are left out, because a distribution's QuickJS may have another API.
set(quickjs "")
if(RIGPROOF_SCRIPTS)
  foreach(root ${QUICKJS_ROOT} $ENV{QUICKJS_ROOT} ${PROJECT_SOURCE_DIR}/build/deps/quickjs)
    file(GLOB library CONFIGURE_DEPENDS ${root}/lib/quickjs/libquickjs.a)
    if(library AND EXISTS ${root}/include/quickjs/quickjs.h)
      set(quickjs ${root})
      break()
    endif()
  endforeach()
endif()

if(quickjs)
  target_compile_definitions(rigproof_openbone PRIVATE RIGPROOF_QUICKJS)
  target_include_directories(rigproof_openbone SYSTEM PRIVATE ${quickjs}/include)
  target_link_libraries(rigproof_openbone PRIVATE
    $<BUILD_INTERFACE:${quickjs}/lib/quickjs/libquickjs.a>
    $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/rigproof/libquickjs.a> Threads::Threads)
  if(RIGPROOF_INSTALL)
    # Debian has no such QuickJS, so it goes with us. Its licence is the comment that opens its header.
    install(FILES ${quickjs}/lib/quickjs/libquickjs.a DESTINATION ${CMAKE_INSTALL_LIBDIR}/rigproof COMPONENT runtime)
    file(READ ${quickjs}/include/quickjs/quickjs.h header)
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
  message(STATUS "No QuickJS: OpenBone documents with scripts will be refused (see scripts/setup-quickjs)")
endif()
