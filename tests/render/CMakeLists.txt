earthrise_tests(render er::render er::command test_rasters)
