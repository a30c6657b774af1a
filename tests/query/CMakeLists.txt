earthrise_tests(query er::query test_flt_writer test_rasters)
