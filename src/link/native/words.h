#pragma once

#include "command/schema.pb.h"
#include "link/native/files.h"
#include "net/native.pb.h"

namespace earthrise::link::native {

/// The command that a client's words make, with the real paths of its files. An entity is left without its
/// name. Throws InputError.
[[nodiscard]] command::Command command_of(const wire::Words& words, Files& files);

}  // namespace earthrise::link::native
