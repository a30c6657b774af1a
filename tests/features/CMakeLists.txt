earthrise_tests(features er::features)
