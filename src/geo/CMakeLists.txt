find_package(glm REQUIRED GLOBAL)
pkg_check_modules(proj REQUIRED IMPORTED_TARGET proj)
earthrise_layer(geo PUBLIC er::core glm::glm PRIVATE PkgConfig::proj)
