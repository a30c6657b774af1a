pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl>=7.85)
find_package(nlohmann_json REQUIRED GLOBAL)
earthrise_layer(products PUBLIC er::geo er::query PRIVATE er::terrain er::sky GDAL::GDAL meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::curl pugixml::pugixml)
target_compile_definitions(earthrise_products PRIVATE WITH_CSPICE=$<TARGET_EXISTS:cspice>
                                                      EARTHRISE_VERSION="${PROJECT_VERSION}")
