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

# What the generator and the fuzzer share to edit a project. No game needs it.
if(RIGPROOF_TOOLS)
  add_library(rigproof_spriter_tools STATIC tools/scml_tree.cpp)
  target_include_directories(rigproof_spriter_tools PUBLIC tools PRIVATE src)
  target_link_libraries(rigproof_spriter_tools PRIVATE rigproof::spriter rigproof::support pugixml::pugixml)
endif()
