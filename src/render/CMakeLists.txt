pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(glslang REQUIRED IMPORTED_TARGET glslang spirv)
earthrise_layer(render PUBLIC er::gpu er::bounce er::world er::optics er::sky er::media 
                PRIVATE PkgConfig::stb -lglslang-default-resource-limits PkgConfig::glslang)

# Each shader becomes a braced list of SPIR-V words, which its pass includes as "NAME.STAGE.spv".
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS *.vert *.frag)
foreach(shader IN LISTS shaders)
  cmake_path(GET shader FILENAME name)
  set(words ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv)
  add_custom_command(
    OUTPUT ${words}
    COMMAND Vulkan::glslc --target-env=vulkan1.2 -O -Werror -mfmt=c -I ${PROJECT_SOURCE_DIR}/src
            -MD -MF ${words}.d -o ${words} ${shader}
    DEPENDS ${shader}
    DEPFILE ${words}.d)
  list(APPEND all_words ${words})
endforeach()

# The shader that users' materials complete becomes a raw string.
set(text ${CMAKE_CURRENT_BINARY_DIR}/custom_fragment)
file(CONFIGURE OUTPUT ${text}.start CONTENT "R\"glsl(")
file(CONFIGURE OUTPUT ${text}.end CONTENT ")glsl\"")
add_custom_command(
  OUTPUT ${text}.h
  COMMAND Vulkan::glslc -E -fshader-stage=frag -I ${PROJECT_SOURCE_DIR}/src -o ${text}.glsl
          ${CMAKE_CURRENT_SOURCE_DIR}/models/custom_fragment.glsl
  COMMAND ${CMAKE_COMMAND} -E cat ${text}.start ${text}.glsl ${text}.end > ${text}.h
  DEPENDS models/custom_fragment.glsl models/custom.glsl ${CMAKE_CURRENT_BINARY_DIR}/model.frag.spv)
list(APPEND all_words ${text}.h)

# A target of their own, so that they need not wait for the layers below.
add_custom_target(earthrise_shaders DEPENDS ${all_words})
add_dependencies(earthrise_render earthrise_shaders)
target_include_directories(earthrise_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
