find_package(nlohmann_json REQUIRED)
earthrise_tests(link er::link er::scene nlohmann_json::nlohmann_json test_rasters)
