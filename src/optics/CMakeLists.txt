find_package(pugixml REQUIRED GLOBAL)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
earthrise_layer(optics PUBLIC er::geo er::command PRIVATE er::media PkgConfig::zip pugixml::pugixml)
