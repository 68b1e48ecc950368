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
  target_link_libraries(rigproof_openbone PRIVATE ${quickjs}/lib/quickjs/libquickjs.a Threads::Threads)
else()
  message(STATUS "No QuickJS: OpenBone documents with scripts will be refused (see scripts/setup-quickjs)")
endif()
