earthrise_tests(instruments er::instruments er::scene test_rasters)
