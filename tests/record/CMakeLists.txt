earthrise_tests(record er::record test_rasters SQLite::SQLite3)
