earthrise_tests(runtime er::runtime test_rasters)
