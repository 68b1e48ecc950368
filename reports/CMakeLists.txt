rigproof_need(pugixml)
rigproof_library(reports PUBLIC rigproof::diff PRIVATE pugixml::pugixml)

# Joins modules of viewer/ into one script, in the order given, so that a page needs no other file.
function(join_modules result)
  set(script "")
  foreach(module IN LISTS ARGN)
    file(READ viewer/${module}.js text)
    string(REGEX REPLACE "(^|\n)import [^;]*;" "" text "${text}")
    string(REGEX REPLACE "\nexport " "\n" text "${text}")
    string(APPEND script "${text}\n")
  endforeach()
  set(${result} "${script}" PARENT_SCOPE)
endfunction()

join_modules(VIEWER_SCRIPT dom format address table gestures replay textures stage plot events player pictures details
  overview assets features main)
join_modules(BOARD_SCRIPT dom format address board/counts board/ports board/matrix board/agreements board/main)
file(READ viewer/style.css VIEWER_STYLE)
file(GLOB_RECURSE viewer_files viewer/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${viewer_files})
configure_file(src/viewer_text.h.in generated/viewer_text.h @ONLY)
target_include_directories(rigproof_reports PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
