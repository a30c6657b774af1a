earthrise_tests(link er::link)
