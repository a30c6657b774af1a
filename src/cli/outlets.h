#pragma once

#include "cli/arguments.h"
#include "runtime/setup.h"

// The options of a live run that send its pictures elsewhere, or make it part of a cluster.
namespace earthrise::cli {

/// With what those options imply: a headset and a leader draw no channels unless they are named.
[[nodiscard]] PictureArguments picture_of(const RunArguments& arguments);

/// Call it before the scene is changed for hosts. Throws InputError.
void add_outlets(const RunArguments& arguments, runtime::Setup& setup);

/// Whether others than a window may be watching.
[[nodiscard]] bool has_other_outlets(const RunArguments& arguments);

}  // namespace earthrise::cli
