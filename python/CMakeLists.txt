# The Python package. In the build, in the .deb and in a wheel, its places.json leads it to a folder with the
# program and the two libraries.

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
add_library(earthrise_scene_library MODULE ${sources})
target_include_directories(earthrise_scene_library PRIVATE ${PROJECT_SOURCE_DIR}/client)
target_link_libraries(earthrise_scene_library PRIVATE er::runtime er::query)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map)
target_link_options(earthrise_scene_library PRIVATE LINKER:--version-script=${exports} LINKER:--no-undefined)
set_target_properties(earthrise_scene_library PROPERTIES OUTPUT_NAME earthrise_scene LINK_DEPENDS ${exports}
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/earthrise INSTALL_RPATH $ORIGIN)
install(TARGETS earthrise_scene_library LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/earthrise)

function(write_places file prefix bin lib)
  configure_file(places.json.in ${file} @ONLY)
endfunction()

set(package ${CMAKE_CURRENT_BINARY_DIR}/earthrise)
write_places(${package}/places.json ../.. bin lib)
file(GLOB modules CONFIGURE_DEPENDS earthrise/*.py earthrise/py.typed)
add_custom_target(earthrise_python ALL COMMAND ${CMAKE_COMMAND} -E copy_if_different ${modules} ${package}
                  COMMENT "Copying the Python package" VERBATIM)
add_dependencies(earthrise_python earthrise earthrise_client earthrise_scene_library)

set(EARTHRISE_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where the Python package goes, under the prefix")
set(to_prefix /)
cmake_path(RELATIVE_PATH to_prefix BASE_DIRECTORY /${EARTHRISE_PYTHON_DIR}/earthrise)
write_places(installed/places.json ${to_prefix} ${CMAKE_INSTALL_BINDIR} ${CMAKE_INSTALL_LIBDIR})
install(FILES ${modules} ${CMAKE_CURRENT_BINARY_DIR}/installed/places.json
        DESTINATION ${EARTHRISE_PYTHON_DIR}/earthrise)
