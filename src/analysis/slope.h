#pragma once

#include "analysis/map_grid.h"
#include "analysis/study.h"

namespace earthrise::analysis {

/// Maps the plane that best fits the posts within a square `baseline` metres wide, and at least 3 by 3.
void map_slope(Study& study, const MapChoice& area, double baseline);

}  // namespace earthrise::analysis
