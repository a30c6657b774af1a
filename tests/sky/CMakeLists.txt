earthrise_tests(sky er::sky)
