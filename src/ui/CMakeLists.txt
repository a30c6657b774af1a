pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
earthrise_layer(ui PUBLIC er::command er::geo er::media er::optics PRIVATE PkgConfig::imgui)
