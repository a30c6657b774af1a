earthrise_tests(world er::world test_kernels)
