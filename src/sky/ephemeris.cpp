#include "sky/ephemeris.h"

#include "sky/series.h"

namespace earthrise::sky {

Ephemeris::Ephemeris(const std::vector<Kernel>& /*kernels*/) {}

Heavens Ephemeris::at(BodyKind body, Utc utc) const { return series_heavens(body, utc); }

Heavens Ephemeris::at(BodyKind body, Utc utc, Log& /*log*/) const { return at(body, utc); }

}  // namespace earthrise::sky
