earthrise_tests(core er::core)
