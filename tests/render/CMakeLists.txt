earthrise_tests(render er::render er::command er::scene test_rasters)
