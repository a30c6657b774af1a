#include "analysis/slope.h"

#include "analysis/maps.h"
#include "core/error.h"

namespace earthrise::analysis {
namespace {
namespace sloping {

constexpr int most_reach = 32;

struct Plane {
  /// Metres for each pixel.
  glm::dvec2 rise{0};
  double roughness = 0;
};

/// Absent if a post has no data.
std::optional<Plane> plane_at(const Posts& posts, glm::ivec2 middle, glm::ivec2 reach) {
  double sum = 0;
  double squares = 0;
  glm::dvec2 moments(0);
  glm::dvec2 spreads(0);
  for (int y = -reach.y; y <= reach.y; ++y) {
    for (int x = -reach.x; x <= reach.x; ++x) {
      if (posts.has_data.at(middle.x + x, middle.y + y) == 0) return {};
      const double height =
          posts.heights.at(middle.x + x, middle.y + y) - posts.heights.at(middle.x, middle.y);
      sum += height;
      squares += height * height;
      moments += glm::dvec2(x, y) * height;
      spreads += glm::dvec2(x * x, y * y);
    }
  }
  const double count = (2 * reach.x + 1) * (2 * reach.y + 1);
  const glm::dvec2 rise = moments / spreads;
  return Plane{rise, std::sqrt(std::max(squares - sum * sum / count - glm::dot(rise, moments), 0.0) / count)};
}

}  // namespace sloping
}  // namespace

void map_slope(Study& study, const MapChoice& area, double baseline) {
  const Georeference grid = map_grid(study.ground(), area);
  const glm::dmat2 cell = MapFrame(grid, study.body(), glm::dvec2(grid.size() - 1) / 2.0).metres_from_pixels;
  const glm::dvec2 widths(glm::length(cell[0]), glm::length(cell[1]));
  const glm::ivec2 reach(glm::clamp(glm::round(baseline / 2 / widths), 1.0, 1e6));
  const int margin = std::max(reach.x, reach.y);
  if (margin > sloping::most_reach)
    throw InputError("a baseline of {:g} m spans more than {} cells. Give a coarser --resolution.", baseline,
                     2 * sloping::most_reach);
  const double measured = 2 * reach.y * widths.y;
  study.note("baseline_m", measured);
  if (baseline > 0 && measured > 1.5 * baseline)
    study.log().warn(fmt::format(
        "with cells of {:.3g} m, slopes are measured over {:.3g} m and not {:g}. That takes a finer raster.",
        widths.y, measured, baseline));
  Maps maps{grid,
            tile_side_of(grid, study.body()),
            fmt::format("The ground over squares of {:.4g} m", measured),
            {{"slope", "Slope, degrees"},
             {"aspect", "Azimuth that it falls towards, degrees"},
             {"roughness", "RMS height over the best plane, m"}}};
  maps.work_out = [&](glm::ivec2 corner) {
    const int side = maps.side;
    const Posts posts = posts_of(study.ground(), grid, corner - margin, side + 2 * margin);
    const auto cells = static_cast<size_t>(side) * side;
    std::vector<float> squares(3 * cells, NAN);
    for (size_t n = 0; n < cells; ++n) {
      const glm::ivec2 post = glm::ivec2(n % side, n / side) + margin;
      const std::optional<sloping::Plane> plane = sloping::plane_at(posts, post, reach);
      if (!plane) continue;
      const glm::dmat3 ned = glm::mat3_cast(planet_from_ned(lat_lon_of(posts.ups.at(post.x, post.y))));
      const auto step = [&](int x, int y) {
        return glm::dvec2((to_planet(study.body(), posts.ups.at(post.x + x, post.y + y), 0) -
                           to_planet(study.body(), posts.ups.at(post.x - x, post.y - y), 0)) *
                          ned) /
               2.0;
      };
      const glm::dvec2 gradient = plane->rise * glm::inverse(glm::dmat2(step(1, 0), step(0, 1)));
      squares[n] = static_cast<float>(glm::degrees(std::atan(glm::length(gradient))));
      if (squares[n] > 0)
        squares[cells + n] = static_cast<float>(glm::degrees(std::atan2(gradient.y, gradient.x)) + 180);
      squares[2 * cells + n] = static_cast<float>(plane->roughness);
    }
    return squares;
  };
  write_maps(study, maps);
}

}  // namespace earthrise::analysis
