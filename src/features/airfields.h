#pragma once

#include "command/schema.pb.h"
#include "terrain/land/runway.h"

namespace earthrise::features {

/// Throws InputError. Rows of a file that have no place for both ends are named in `skipped`.
[[nodiscard]] std::vector<terrain::RunwayPlan> runways_of(const command::Airfield& words,
                                                          std::vector<std::string>& skipped);

/// Metres from a threshold to the aiming point, beside which the PAPI stands.
[[nodiscard]] double aiming_distance(double runway_length);

/// Groups such as "KSEA/16L/papi". They stand on the graded ground.
[[nodiscard]] std::vector<command::Light> lights_of(const terrain::Runway& runway);

}  // namespace earthrise::features
