earthrise_tests(trace er::runtime test_rasters)
