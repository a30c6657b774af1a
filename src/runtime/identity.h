#pragma once

#include "runtime/setup.h"

namespace earthrise::runtime {

/// Of its scene, its screens and its data, wherever those files lie. It leaves out what a leader tells its
/// nodes, and what is one machine's own, such as windows and meshes. It samples large files. Throws
/// InputError.
[[nodiscard]] cluster::Identity identity_of(const Setup& setup, std::string program);

}  // namespace earthrise::runtime
