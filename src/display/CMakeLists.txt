find_package(glfw3 REQUIRED GLOBAL)
pkg_check_modules(openxr REQUIRED IMPORTED_TARGET openxr)
earthrise_layer(display PUBLIC er::render er::net PRIVATE glfw PkgConfig::openxr)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS stream.html)
file(READ stream.html page)
file(CONFIGURE OUTPUT stream.html.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)
target_include_directories(earthrise_display PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
