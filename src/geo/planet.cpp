#include "geo/planet.h"

#include <proj.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "core/error.h"
#include "core/files.h"

namespace earthrise {
namespace {

// PROJ's egm96_15.gtx: a 40-byte header, then big-endian floats every quarter degree from 90 S, 180 W.
// Terrain tiles need millions of samples a second from many threads, so the grid is held in memory.
constexpr int geoid_rows = 721;
constexpr int geoid_columns = 1440;
constexpr double geoid_step = 0.25;
constexpr size_t gtx_header_size = 40;

std::vector<float> read_geoid() {
  const PJ_GRID_INFO grid = proj_grid_info("egm96_15.gtx");
  const std::string bytes = grid.filename[0] != '\0' ? read_file(grid.filename) : std::string();
  std::vector<float> heights(geoid_rows * geoid_columns);
  if (bytes.size() != gtx_header_size + heights.size() * sizeof(float)) {
    throw InputError("the geoid egm96_15.gtx is not among PROJ's data. Install the package proj-data.");
  }
  for (size_t i = 0; i < heights.size(); ++i) {
    uint32_t word = 0;
    std::memcpy(&word, &bytes[gtx_header_size + i * sizeof word], sizeof word);
    heights[i] = std::bit_cast<float>(be32toh(word));
  }
  return heights;
}

}  // namespace

Planet::Planet(BodyKind kind) : body_(kind == BodyKind::earth ? earth : moon) {
  if (kind == BodyKind::earth) geoid_ = std::make_shared<const std::vector<float>>(read_geoid());
}

double Planet::sea_level(const LatLon& where) const {
  if (!geoid_) return 0;
  const double turns = (where.lon + 180) / 360;
  const double x = (turns - std::floor(turns)) * geoid_columns;
  const double y = std::clamp((where.lat + 90) / geoid_step, 0.0, geoid_rows - 1.0);
  const int column = static_cast<int>(x);
  const int row = std::min(static_cast<int>(y), geoid_rows - 2);
  const auto along = [&](int r) {
    const float* posts = &(*geoid_)[r * geoid_columns];
    return glm::mix<double>(posts[column % geoid_columns], posts[(column + 1) % geoid_columns], x - column);
  };
  return glm::mix(along(row), along(row + 1), y - row);
}

}  // namespace earthrise
