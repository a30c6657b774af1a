earthrise_tests(render er::render er::command er::scene er::query test_flt_writer test_rasters)
