#pragma once

#include "command/schema.pb.h"
#include "geo/planet.h"

namespace earthrise::world {

[[nodiscard]] inline Datum to_datum(command::EntityDatum datum) {
  if (datum == command::ENTITY_DATUM_GROUND) return Datum::ground;
  return datum == command::ENTITY_DATUM_ELLIPSOID ? Datum::ellipsoid : Datum::sea_level;
}

}  // namespace earthrise::world
