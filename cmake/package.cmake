# What `cmake --install` puts beside the program, and the Debian package that CPack makes of it all.

install(FILES LICENSE NOTICE README.md TYPE DOC OPTIONAL)
install(FILES NOTICE TYPE DOC RENAME copyright OPTIONAL)
install(DIRECTORY docs examples TYPE DOC PATTERN __pycache__ EXCLUDE)

# These libraries are compiled into the program, so their terms travel with it.
foreach(package cppzmq-dev libboost1.74-dev libcereal-dev libcli11-dev libexpected-dev libfmt-dev libglm-dev libimgui-dev
                libvulkan-dev nlohmann-json3-dev glslang-dev spirv-tools)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses
          RENAME ${package} OPTIONAL)
endforeach()

# Debian has no CSPICE, so the program's own copy goes with it.
if(TARGET cspice)
  install(IMPORTED_RUNTIME_ARTIFACTS cspice LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/earthrise)
  file(RELATIVE_PATH lib_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(earthrise PROPERTIES INSTALL_RPATH $ORIGIN/${lib_from_bin}/earthrise)
  install(FILES ${EARTHRISE_CSPICE}/LICENSE.txt DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses RENAME cspice OPTIONAL)
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scripts/packages.txt)
file(READ ${PROJECT_SOURCE_DIR}/scripts/packages.txt package_list)
string(REGEX MATCH "\\[data\\](\n[a-z0-9][^\n]*)+" data_packages "${package_list}")
string(REPLACE "[data]" "" data_packages "${data_packages}")
string(REPLACE "\n" ", " data_packages "${data_packages}")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Earthrise project")
set(CPACK_PACKAGE_DESCRIPTION
    "A simulation says where things are; Earthrise draws what is seen from there,
over terrain streamed straight from elevation and image rasters.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "mesa-vulkan-drivers | vulkan-icd${data_packages}")

# For the C library, and for the byte code that Python would otherwise leave behind.
set(control ${PROJECT_BINARY_DIR}/generated/debian)
file(CONFIGURE OUTPUT ${control}/triggers CONTENT "activate-noawait ldconfig\n")
file(CONFIGURE OUTPUT ${control}/shlibs CONTENT "libearthrise 1 earthrise (>= ${PROJECT_VERSION})\n")
file(CONFIGURE OUTPUT ${control}/postinst CONTENT "#!/bin/sh\nset -e\n! command -v py3compile >/dev/null || py3compile -p earthrise\n")
file(CONFIGURE OUTPUT ${control}/prerm CONTENT "#!/bin/sh\nset -e\n! command -v py3clean >/dev/null || py3clean -p earthrise\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${control}/triggers ${control}/shlibs ${control}/postinst ${control}/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
