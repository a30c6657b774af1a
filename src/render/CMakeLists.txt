pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
earthrise_layer(render PUBLIC er::gpu er::bounce er::world er::optics er::sky er::media PRIVATE PkgConfig::stb)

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
# A target of their own, so that they need not wait for the layers below.
add_custom_target(earthrise_shaders DEPENDS ${all_words})
add_dependencies(earthrise_render earthrise_shaders)
target_include_directories(earthrise_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
