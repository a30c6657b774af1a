#pragma once

#include "command/schema.pb.h"
#include "features/fixtures.h"
#include "terrain/land/plan.h"

// Opens what a terrain says of airfields, lakes, forests, surfaces, buildings and models. Each gives null if
// it says nothing of them, and throws InputError.
namespace earthrise::world {

[[nodiscard]] std::shared_ptr<const terrain::LandPlan> land_plan(const command::Terrain& words, Log& log);

[[nodiscard]] std::shared_ptr<const features::Fixtures> fixtures_on(const terrain::Ground& ground,
                                                                    const command::Terrain& words, Log& log);

}  // namespace earthrise::world
