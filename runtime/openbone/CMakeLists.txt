option(RIGPROOF_SCRIPTS "Run OpenBone's scripts, if QuickJS is found" ON)

rigproof_library(openbone PUBLIC rigproof::core PRIVATE rigproof::support)

if(RIGPROOF_SCRIPTS)
  # scripts/setup-quickjs fills the last of these folders.
  set(quickjs_roots ${QUICKJS_ROOT} $ENV{QUICKJS_ROOT} ${PROJECT_SOURCE_DIR}/build/deps/quickjs)
  find_path(QUICKJS_INCLUDE_DIR quickjs/quickjs.h HINTS ${quickjs_roots} PATH_SUFFIXES include)
  find_library(QUICKJS_LIBRARY libquickjs.a HINTS ${quickjs_roots} PATH_SUFFIXES lib/quickjs quickjs)
endif()

if(RIGPROOF_SCRIPTS AND EXISTS "${QUICKJS_INCLUDE_DIR}" AND EXISTS "${QUICKJS_LIBRARY}")
  target_compile_definitions(rigproof_openbone PRIVATE RIGPROOF_QUICKJS)
  target_include_directories(rigproof_openbone SYSTEM PRIVATE ${QUICKJS_INCLUDE_DIR})
  target_link_libraries(rigproof_openbone PRIVATE ${QUICKJS_LIBRARY} Threads::Threads)
else()
  unset(QUICKJS_INCLUDE_DIR CACHE)
  unset(QUICKJS_LIBRARY CACHE)
  message(STATUS "No QuickJS: OpenBone documents with scripts will be refused (see scripts/setup-quickjs)")
endif()
