#pragma once

#include <string>
#include <vector>

namespace earthrise::bench {

/// Runs a program to its end, and looks for it on the PATH. Throws InputError if it fails.
void run_program(std::vector<std::string> words);

}  // namespace earthrise::bench
