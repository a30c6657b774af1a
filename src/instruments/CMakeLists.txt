pkg_check_modules(pango REQUIRED IMPORTED_TARGET pangocairo pangofc)
earthrise_layer(instruments PUBLIC er::query er::media PRIVATE PkgConfig::pango)
