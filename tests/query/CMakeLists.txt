earthrise_tests(query er::query er::scene test_flt_writer test_rasters)
