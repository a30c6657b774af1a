earthrise_tests(analysis er::analysis test_rasters)
