earthrise_tests(model er::model)
