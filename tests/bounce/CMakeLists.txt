earthrise_tests(bounce er::bounce test_rasters)
