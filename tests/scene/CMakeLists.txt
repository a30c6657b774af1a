earthrise_tests(scene er::scene)
