# What `cpack` makes in the build folder: a Debian package and a tarball.
set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
mark_as_advanced(DPKG_SHLIBDEPS)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_CONTACT "The rigproof authors")
set(CPACK_PACKAGE_VENDOR "The rigproof authors")
set(CPACK_PACKAGE_DESCRIPTION "Replays DragonBones, Spriter and OpenBone assets through a port of a runtime
and through the format's reference, and reports what diverged. Comes with a
runtime for games, as C++ libraries and as a shared library with a C API.")
set(CPACK_PACKAGE_FILE_NAME rigproof-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
string(TOLOWER ${CPACK_PACKAGE_FILE_NAME} CPACK_PACKAGE_FILE_NAME)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
# Whatever the builder's umask.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
if(RIGPROOF_TOOLS)
  # Debian 12 has Node 18. The drivers need import.meta.resolve, which came with 18.19.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "nodejs (>= 18.19)")
endif()
# To link the C++ libraries, which are static.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libfmt-dev, libsimdjson-dev, libhwy-dev, libpugixml-dev")

include(CPack)
