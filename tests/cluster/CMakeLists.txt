earthrise_tests(cluster er::cluster)
