#pragma once

#include <string>

namespace earthrise::bench {

/// In Markdown: what a frame costs a leader and 2 to 15 nodes that draw nothing.
[[nodiscard]] std::string barrier_table();

}  // namespace earthrise::bench
