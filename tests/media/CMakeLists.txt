pkg_check_modules(gdal REQUIRED IMPORTED_TARGET gdal)
earthrise_tests(media er::media OpenEXR::OpenEXR PkgConfig::gdal)
