#pragma once

// What absent fields mean, where more than one layer must know.
namespace earthrise::command {

inline constexpr int default_vsap_port = 5500;

}  // namespace earthrise::command
