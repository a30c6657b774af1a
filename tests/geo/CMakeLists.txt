pkg_check_modules(proj REQUIRED IMPORTED_TARGET proj)
earthrise_tests(geo er::geo PkgConfig::proj)
