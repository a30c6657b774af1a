find_package(nlohmann_json REQUIRED)
earthrise_tests(link er::link er::scene earthrise_wire nlohmann_json::nlohmann_json test_rasters)
