# The build of Lua whose errors are C++ exceptions, so that they run destructors.
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)
earthrise_layer(script PUBLIC er::query PRIVATE PkgConfig::lua)
