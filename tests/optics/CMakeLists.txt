earthrise_tests(optics er::optics)
