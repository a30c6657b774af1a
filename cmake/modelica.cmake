# The Modelica library with the C library and its header: in modelica/ of the build, and installed.

set(modelica_copy ${PROJECT_BINARY_DIR}/modelica/Earthrise)
set(modelica_home ${CMAKE_INSTALL_DATADIR}/earthrise/modelica)
set(modelica_binaries Resources/Library/linux64)

file(GLOB_RECURSE modelica_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/modelica/Earthrise modelica/Earthrise/*)
foreach(file IN LISTS modelica_files)
  configure_file(modelica/Earthrise/${file} ${modelica_copy}/${file} COPYONLY)
endforeach()
configure_file(client/earthrise.h ${modelica_copy}/Resources/Include/earthrise.h COPYONLY)

# Tools link models against this stand-in, which has the C library's name and symbols, and needs nothing. A tool's own
# linker, such as conda's, cannot see the system's libraries that the real one needs.
file(READ client/earthrise.h header)
string(REGEX MATCHALL "er_[a-z_]+\\(" functions "${header}")
list(REMOVE_DUPLICATES functions)
list(TRANSFORM functions REPLACE ".+" "void \\0void) {}")
list(JOIN functions "\n" functions)
file(CONFIGURE OUTPUT generated/modelica_stand_in.c CONTENT "${functions}\n")
add_library(earthrise_modelica MODULE ${PROJECT_BINARY_DIR}/generated/modelica_stand_in.c)
target_link_options(earthrise_modelica PRIVATE -nostdlib LINKER:-soname,libearthrise.so.1)
set_target_properties(earthrise_modelica PROPERTIES OUTPUT_NAME earthrise
                      LIBRARY_OUTPUT_DIRECTORY ${modelica_copy}/${modelica_binaries})
add_dependencies(earthrise_client earthrise_modelica)

# Models load the real one through a link, so it still finds the viewer that came with it.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR OUTPUT_VARIABLE installed_lib
           BASE_DIRECTORY ${CMAKE_INSTALL_FULL_DATADIR}/earthrise/modelica/Earthrise/${modelica_binaries})
file(MAKE_DIRECTORY ${modelica_copy}/${modelica_binaries})
file(CREATE_LINK ../../../../../lib/libearthrise.so.1 ${modelica_copy}/${modelica_binaries}/libearthrise.so.1 SYMBOLIC)
file(CREATE_LINK ${installed_lib}/libearthrise.so.1 ${PROJECT_BINARY_DIR}/generated/libearthrise.so.1 SYMBOLIC)

install(DIRECTORY modelica/Earthrise DESTINATION ${modelica_home})
install(FILES client/earthrise.h DESTINATION ${modelica_home}/Earthrise/Resources/Include)
install(TARGETS earthrise_modelica DESTINATION ${modelica_home}/Earthrise/${modelica_binaries})
install(FILES ${PROJECT_BINARY_DIR}/generated/libearthrise.so.1 DESTINATION ${modelica_home}/Earthrise/${modelica_binaries})
install(DIRECTORY examples/double_pendulum examples/radial_engine examples/vehicle DESTINATION ${modelica_home}/examples)
