find_package(tl-expected REQUIRED GLOBAL)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(tiff REQUIRED IMPORTED_TARGET libtiff-4)
pkg_check_modules(freetype REQUIRED IMPORTED_TARGET freetype2)
pkg_check_modules(libav REQUIRED IMPORTED_TARGET libavcodec libavformat libavutil libswscale)
find_package(OpenEXR 3 REQUIRED GLOBAL)
find_library(TIFFXX_LIBRARY tiffxx REQUIRED)
earthrise_layer(media PUBLIC er::core tl::expected
                PRIVATE OpenEXR::OpenEXR PkgConfig::freetype PkgConfig::libav PkgConfig::stb
                        ${TIFFXX_LIBRARY} PkgConfig::tiff)
