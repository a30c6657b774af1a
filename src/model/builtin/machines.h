#pragma once

#include "model/model.h"

// docs/builtins.md gives their sizes, parts and lights.
namespace earthrise::model::builtin {

/// A narrow-body twin jet with its gear up, about its centre of gravity.
[[nodiscard]] Model make_airliner();
/// A light twin on skids, about its centre of gravity.
[[nodiscard]] Model make_helicopter();
/// A solar-powered lunar rover, about the ground under its middle.
[[nodiscard]] Model make_rover();
/// A lunar cargo lander with its legs down, about the ground under its middle.
[[nodiscard]] Model make_lander();

/// A patrol boat, about the middle of its waterline.
[[nodiscard]] Model make_ship();

}  // namespace earthrise::model::builtin
