find_package(tl-expected REQUIRED GLOBAL)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(tiff REQUIRED IMPORTED_TARGET libtiff-4)
find_package(OpenEXR 3 REQUIRED GLOBAL)
find_library(TIFFXX_LIBRARY tiffxx REQUIRED)
earthrise_layer(media PUBLIC er::core tl::expected
                PRIVATE OpenEXR::OpenEXR PkgConfig::stb ${TIFFXX_LIBRARY} PkgConfig::tiff)
