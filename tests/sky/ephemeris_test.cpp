#include "sky/ephemeris.h"

#include <fstream>

#include "core/csv.h"
#include "sky/sighting.h"
#include "support/files.h"
#include "support/kernels.h"

namespace earthrise::sky {
namespace {

std::vector<Kernel> shared_kernels(std::initializer_list<const char*> names) {
  std::vector<Kernel> kernels;
  for (const char* name : names) kernels.push_back({testing::shared_data("sky") / name});
  return kernels;
}

glm::dvec3 towards(double azimuth, double elevation) {
  return ned_from_body({azimuth, elevation}) * glm::dvec3(1, 0, 0);
}

void expect_reference_directions(const Ephemeris& ephemeris, double degrees, double share_of_range) {
  std::ifstream file(testing::shared_data("sky/directions.csv"));
  enum : size_t { utc, on, lat, lon, target, azimuth, elevation, range };
  csv::Reader row(file, "directions.csv",
                  {{{"utc"}},
                   {{"body"}},
                   {{"lat_deg"}},
                   {{"lon_east_deg"}},
                   {{"target"}},
                   {{"azimuth_deg"}},
                   {{"elevation_deg"}},
                   {{"range_km"}}});
  int checked = 0;
  for (; row.next_row(); ++checked) {
    SCOPED_TRACE(::testing::PrintToString(row.row()));
    const Body& body = row.text(on) == "earth" ? earth : moon;
    const Heavens heavens = ephemeris.at(body.kind, parse_utc(row.text(utc)).value());
    const Sighting seen = sight(body, {{row.number(lat), row.number(lon)}},
                                row.text(target) == "sun" ? heavens.sun : heavens.companion.position);
    EXPECT_LT(glm::degrees(glm::distance(towards(seen.azimuth, seen.elevation),
                                         towards(row.number(azimuth), row.number(elevation)))),
              degrees);
    EXPECT_NEAR(seen.range / 1000 / row.number(range), 1, share_of_range);
  }
  EXPECT_EQ(checked, 60);
}

TEST(Ephemeris, AgreesWithSpiceAndSkyfieldWithoutKernels) {
  SKIP_WITHOUT_SHARED_DATA();
  expect_reference_directions(Ephemeris(), 0.01, 1e-4);
}

TEST(Ephemeris, AgreesCloselyWithEitherOfTwoPlanetaryKernels) {
  SKIP_WITHOUT_SHARED_DATA();
  SKIP_WITHOUT_CSPICE();
  expect_reference_directions(
      Ephemeris(shared_kernels({"naif0012.tls", "pck00011.tpc", "de440s_2000_2030_excerpt.bsp",
                                "moon_pa_de421_1900-2050.bpc", "moon_080317.tf"})),
      0.0002, 4e-6);

  // Without a kernel of leap seconds, too. SOURCES.md gives the Earth's place from the Moon's centre.
  const Ephemeris older(
      shared_kernels({"de430_2020_2030_excerpt.bsp", "moon_pa_de421_1900-2050.bpc", "moon_080317.tf"}));
  const LatLon under = lat_lon_of(
      glm::normalize(older.at(BodyKind::moon, parse_utc("2026-01-01").value()).companion.position));
  EXPECT_NEAR(under.lat, -6.5565, 1e-4);
  EXPECT_NEAR(under.lon, -1.2788, 1e-4);
}

// The eclipse of 2024-04-08 was greatest over Nazas, in Mexico.
TEST(Ephemeris, TheMoonCoversTheSunInATotalEclipse) {
  const Heavens heavens = Ephemeris().at(BodyKind::earth, parse_utc("2024-04-08T18:17:18Z").value());
  const Sighting sun = sight(earth, {{25.29, -104.14}}, heavens.sun);
  const Sighting disc = sight(earth, {{25.29, -104.14}}, heavens.companion.position);
  const double apart =
      glm::distance(towards(sun.azimuth, sun.elevation), towards(disc.azimuth, disc.elevation));
  EXPECT_LT(apart, moon.equatorial_radius / disc.range - solar_radius / sun.range);
}

TEST(Ephemeris, EachBodySeesTheOtherTurnedAsThatOneIs) {
  const Utc utc = parse_utc("2027-03-05T11:00:00Z").value();
  const Heavens from_earth = Ephemeris().at(BodyKind::earth, utc);
  const Heavens from_moon = Ephemeris().at(BodyKind::moon, utc);
  // Light time moves each by a kilometre or so, and stretches the range by up to 40 km.
  EXPECT_LT(glm::length(from_earth.companion.to_parent(from_moon.companion.position)), 1e5);
  EXPECT_LT(glm::distance(glm::normalize(from_earth.companion.to_parent(from_moon.sun)),
                          glm::normalize(from_earth.sun)),
            1e-5);
}

}  // namespace
}  // namespace earthrise::sky
