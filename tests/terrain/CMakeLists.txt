earthrise_tests(terrain er::terrain test_rasters)
