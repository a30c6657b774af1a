earthrise_tests(command er::command)
