pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl>=7.85)
earthrise_layer(products PUBLIC er::geo PRIVATE er::terrain er::sky PkgConfig::curl pugixml::pugixml)
target_compile_definitions(earthrise_products PRIVATE WITH_CSPICE=$<TARGET_EXISTS:cspice>
                                                      EARTHRISE_VERSION="${PROJECT_VERSION}")
