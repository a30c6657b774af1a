#include "sky/ephemeris.h"

#include "sky/sun.h"

namespace earthrise::sky {

Ephemeris::Ephemeris(const std::vector<Kernel>& /*kernels*/) {}

Heavens Ephemeris::at(BodyKind body, Utc utc) const {
  const Sun sun = sun_from(body, utc);
  return {.sun = sun.direction * sun.distance, .companion = {{0, 0, 3.84e8}}};
}

}  // namespace earthrise::sky
