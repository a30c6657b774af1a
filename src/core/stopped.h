#pragma once

#include <exception>

namespace earthrise {

/// Ends long work once a stop has been asked for.
struct Stopped : std::exception {};

}  // namespace earthrise
