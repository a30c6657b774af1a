earthrise_tests(gpu er::gpu)
