# What `cmake --install` writes: the components `runtime` and `tools`. No installed file holds the prefix.
include(CMakePackageConfigHelpers)

# All that must be built before an install.
add_custom_target(rigproof_installable)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/rigproof)
set(PACKAGE_COMPONENTS "")
set(PACKAGE_NEEDS "")

# Installs rigproof::NAME as a component of the CMake package, and notes which other packages it needs.
function(rigproof_install_library name)
  set(targets ${name} ${ARGN})
  foreach(target IN LISTS targets)
    set_target_properties(rigproof_${target} PROPERTIES EXPORT_NAME ${target})
    install(TARGETS rigproof_${target} EXPORT rigproof-${name} COMPONENT runtime
      INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endforeach()
  install(EXPORT rigproof-${name} NAMESPACE rigproof:: DESTINATION ${package_folder} COMPONENT runtime)
  get_target_property(folder rigproof_${name} SOURCE_DIR)
  install(DIRECTORY ${folder}/include/ TYPE INCLUDE COMPONENT runtime)
  add_dependencies(rigproof_installable rigproof_${name})

  # A target such as hwy::hwy comes from the package that its namespace names.
  get_target_property(links rigproof_${name} INTERFACE_LINK_LIBRARIES)
  string(REGEX MATCHALL "[A-Za-z0-9_]+::" needs "${links}")
  list(TRANSFORM needs REPLACE "::" "")
  list(REMOVE_ITEM needs rigproof)
  list(JOIN needs " " needs)
  set(PACKAGE_NEEDS "${PACKAGE_NEEDS}set(_rigproof_${name}_needs ${needs})\n" PARENT_SCOPE)
  set(PACKAGE_COMPONENTS ${PACKAGE_COMPONENTS} ${name} PARENT_SCOPE)
endfunction()

rigproof_install_library(core support)
foreach(format IN LISTS runtime_formats)
  rigproof_install_library(${format})
endforeach()
rigproof_install_library(runtime)
rigproof_install_library(c)

file(RELATIVE_PATH PC_TO_INCLUDE ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(scripts/cmake/rigproof.pc.in rigproof.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/rigproof.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT runtime)

configure_file(scripts/cmake/rigproof-config.cmake.in package/rigproof-config.cmake @ONLY)
write_basic_package_version_file(package/rigproof-config-version.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder} COMPONENT runtime)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright COMPONENT runtime)

# Libraries of headers are compiled in, so their notices go with us. These are the Debian packages.
function(rigproof_install_notices component)
  foreach(package IN LISTS ARGN)
    string(REGEX REPLACE "^lib|-dev$" "" name ${package})
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME LICENSE.${name}
      COMPONENT ${component} OPTIONAL)
  endforeach()
endfunction()
rigproof_install_notices(runtime rapidjson-dev)

if(RIGPROOF_TOOLS)
  rigproof_install_notices(tools rapidjson-dev libxxhash-dev libcli11-dev libtomlplusplus-dev)
  include(scripts/cmake/install-tools.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(scripts/cmake/packages.cmake)
endif()
