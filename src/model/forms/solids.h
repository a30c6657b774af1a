#pragma once

#include "model/model.h"

// Closed solids of unit size, as Form describes them.
namespace earthrise::model::forms {

// These fill the cube from -0.5 to 0.5, but for a cone's end that is the wider.
[[nodiscard]] Mesh unit_box();
[[nodiscard]] Mesh unit_sphere();
[[nodiscard]] Mesh unit_cylinder(bool marked);
[[nodiscard]] Mesh unit_cone(double ratio);
[[nodiscard]] Mesh unit_pipe(double ratio);

// These are 1 wide, and `length` over all.
[[nodiscard]] Mesh unit_beam(double length);
[[nodiscard]] Mesh unit_spring(double length, double wire, double windings);

/// It is 1 long, and its pitch circle 1 wide. On the y axis is a tooth, or an internal gear's gap.
[[nodiscard]] Mesh unit_gearwheel(int teeth);

// These have shafts 1 wide.
[[nodiscard]] Mesh unit_arrow(double length);
[[nodiscard]] Mesh unit_axes(double length);

}  // namespace earthrise::model::forms
