earthrise_tests(world er::world)
