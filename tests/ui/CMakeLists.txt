earthrise_tests(ui er::ui)
