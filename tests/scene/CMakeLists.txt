earthrise_tests(scene er::scene er::world)
