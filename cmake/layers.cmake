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

# earthrise_messages(LAYER NAME.proto) adds its code to the layer, to be included as "LAYER/NAME.pb.h".
function(earthrise_messages layer file)
  cmake_path(GET file STEM name)
  set(generated ${PROJECT_BINARY_DIR}/generated)
  set(made ${generated}/${layer}/${name}.pb)
  file(MAKE_DIRECTORY ${generated})
  add_custom_command(
    OUTPUT ${made}.cc ${made}.h
    COMMAND protobuf::protoc --cpp_out=${generated} -I${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR}/${file}
    DEPENDS ${file}
    VERBATIM)
  set_source_files_properties(${made}.cc PROPERTIES COMPILE_OPTIONS -w)
  target_sources(earthrise_${layer} PRIVATE ${made}.cc)
  target_include_directories(earthrise_${layer} SYSTEM PUBLIC ${generated})
endfunction()
