if(NOT PROJECT_IS_TOP_LEVEL AND NOT RIGPROOF_FORMATS AND NOT RIGPROOF_TOOLS)
  find_package(pugixml QUIET)
  if(NOT pugixml_FOUND)
    message(STATUS "No pugixml: rigproof is built without rigproof::spriter")
    return()
  endif()
endif()
find_package(pugixml REQUIRED)
find_package(Iconv REQUIRED)

rigproof_library(spriter PUBLIC rigproof::core PRIVATE rigproof::support pugixml::pugixml Iconv::Iconv)

# src/inspect/inspection.h, through which diagnosis reads an instance. Not part of the API that games use.
add_library(rigproof_spriter_inspection INTERFACE)
add_library(rigproof::spriter_inspection ALIAS rigproof_spriter_inspection)
target_include_directories(rigproof_spriter_inspection INTERFACE src)
target_link_libraries(rigproof_spriter_inspection INTERFACE rigproof::spriter)
