# Reads src/layers.txt into EARTHRISE_LAYERS, and defines how a layer is built.

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/layers.txt)
file(STRINGS ${PROJECT_SOURCE_DIR}/src/layers.txt lines REGEX "^[a-z]")
string(REPLACE " " ";" named_layers "${lines}")
foreach(layer IN LISTS named_layers)
  file(GLOB present CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${layer}/CMakeLists.txt)
  if(present)
    list(APPEND EARTHRISE_LAYERS ${layer})
  endif()
endforeach()

# earthrise_layer(NAME [PUBLIC libs...] [PRIVATE libs...])
# Builds every .cpp file under the current folder as the static library er::NAME.
function(earthrise_layer name)
  cmake_parse_arguments(arg "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(earthrise_${name} STATIC ${sources})
  add_library(er::${name} ALIAS earthrise_${name})
  target_include_directories(earthrise_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(earthrise_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()
