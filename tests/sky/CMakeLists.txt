earthrise_tests(sky er::sky test_kernels nlohmann_json::nlohmann_json)
