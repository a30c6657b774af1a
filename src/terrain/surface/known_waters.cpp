#include "terrain/surface/known_waters.h"

#include <algorithm>
#include <array>

namespace earthrise::terrain {
namespace {

struct Depression {
  double south, north, west, east;
};

constexpr std::array<Depression, 13> depressions{{
    {30.2, 33.1, 35.2, 35.8},        // Jordan Rift
    {36.3, 51.0, 44.5, 58.5},        // Caspian
    {28.5, 30.6, 24.5, 31.2},        // Qattara, Siwa and Faiyum
    {33.6, 34.7, 5.8, 8.2},          // Chott Melrhir
    {42.3, 43.0, 88.5, 90.2},        // Turpan
    {13.0, 14.6, 40.0, 40.7},        // Danakil
    {11.58, 11.8, 42.25, 42.48},     // Lake Assal
    {35.7, 36.8, -117.3, -116.5},    // Death Valley
    {32.2, 33.8, -116.3, -115.2},    // Salton Sink
    {18.35, 18.6, -71.9, -71.3},     // Lake Enriquillo
    {-29.6, -27.6, 136.6, 138.1},    // Lake Eyre
    {-49.8, -49.3, -68.7, -68.0},    // San Julián
    {29.93, 30.01, -90.28, -89.93},  // New Orleans
}};

/// A rough outline, inland of the coast, going clockwise from Flanders.
constexpr std::array<LatLon, 9> low_countries{{{51.2, 3.2},
                                               {51.98, 4.15},
                                               {52.2, 4.45},
                                               {52.45, 4.62},
                                               {52.9, 4.78},
                                               {53.33, 5.85},
                                               {53.42, 6.8},
                                               {53.0, 7.3},
                                               {51.0, 5.5}}};

bool in_low_countries(const LatLon& where) {
  bool inside = false;
  LatLon from = low_countries.back();
  for (const LatLon& to : low_countries) {
    if ((from.lat > where.lat) != (to.lat > where.lat) &&
        where.lon < glm::mix(from.lon, to.lon, (where.lat - from.lat) / (to.lat - from.lat))) {
      inside = !inside;
    }
    from = to;
  }
  return inside;
}

constexpr std::array<LatLon, 12> seas{{
    {39.0, 6.0},    // western Mediterranean
    {35.0, 19.0},   // eastern Mediterranean
    {40.8, 28.0},   // Marmara
    {43.0, 34.0},   // Black Sea
    {46.1, 36.7},   // Azov
    {57.0, 20.0},   // Baltic
    {62.0, 19.5},   // Bothnia
    {65.7, 37.0},   // White Sea
    {20.0, 38.7},   // Red Sea
    {27.0, 51.5},   // Persian Gulf
    {60.0, -86.0},  // Hudson Bay
    {9.8, -71.5},   // Maracaibo
}};

}  // namespace

bool is_dry_lowland(const LatLon& where, double height) {
  const LatLon place{where.lat, std::remainder(where.lon, 360)};
  if (height >= deepest_fen && in_low_countries(place)) return true;
  return std::ranges::any_of(depressions, [&](const Depression& box) {
    return place.lat > box.south && place.lat < box.north && place.lon > box.west && place.lon < box.east;
  });
}

std::span<const LatLon> inland_seas() { return seas; }

}  // namespace earthrise::terrain
