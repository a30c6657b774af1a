earthrise_tests(net er::net)
