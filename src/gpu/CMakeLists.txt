find_package(Vulkan REQUIRED GLOBAL COMPONENTS glslc)
pkg_check_modules(spirv_tools REQUIRED IMPORTED_TARGET SPIRV-Tools)
earthrise_layer(gpu PUBLIC er::core Vulkan::Vulkan PRIVATE PkgConfig::spirv_tools)
target_compile_definitions(earthrise_gpu PUBLIC VULKAN_HPP_NO_CONSTRUCTORS VULKAN_HPP_NO_SETTERS
                           VULKAN_HPP_NO_SPACESHIP_OPERATOR VULKAN_HPP_DISPATCH_LOADER_DYNAMIC=0)
