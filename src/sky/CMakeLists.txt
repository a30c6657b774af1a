pkg_check_modules(erfa REQUIRED IMPORTED_TARGET erfa)
earthrise_layer(sky PUBLIC er::geo PRIVATE PkgConfig::erfa)
