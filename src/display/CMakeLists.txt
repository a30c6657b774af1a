find_package(glfw3 REQUIRED GLOBAL)
earthrise_layer(display PUBLIC er::render PRIVATE glfw)
