#include "analysis/illumination.h"

#include "analysis/maps.h"
#include "analysis/tile_sky.h"
#include "analysis/wide.h"
#include "core/error.h"

namespace earthrise::analysis {
namespace {
namespace lighting {

/// Posts that go through all times together, so that their sums stay in the processor's cache.
constexpr size_t chunk = 256;
/// Steps after which sums go from floats into doubles.
constexpr size_t batch = 512;

using Row = std::array<float, chunk>;

struct Instant {
  Aim aim;
  float flux;
  float turned_cosine;
};

/// Sunlight on one surface at each post.
struct Receiver {
  std::array<Row, 3> normals{};
  Row sums{};
};

struct Tally {
  Row light{};
  Row seen{};
  Row dark{};
  Row longest{};
};

EARTHRISE_WIDE void count(const Row& __restrict shares, Tally& __restrict tally) {
  for (size_t i = 0; i < chunk; ++i) {
    const float seen = shares[i] > 0 ? 1 : 0;
    const float dark = (tally.dark[i] + 1) * (1 - seen);
    tally.light[i] += shares[i];
    tally.seen[i] += seen;
    tally.dark[i] = dark;
    tally.longest[i] = dark > tally.longest[i] ? dark : tally.longest[i];
  }
}

EARTHRISE_WIDE void gather(const Row& __restrict shares, const glm::vec3 way, float flux, float least_cosine,
                           Receiver& __restrict it) {
  for (size_t i = 0; i < chunk; ++i) {
    const float cosine = it.normals[0][i] * way.x + it.normals[1][i] * way.y + it.normals[2][i] * way.z;
    it.sums[i] += shares[i] * flux * (cosine > least_cosine ? cosine : least_cosine);
  }
}

class TileLighter {
 public:
  TileLighter(const TileSky& sky, const IlluminationQuestion& question, const Target& target,
              std::span<const Sight> sights)
      : sky_(sky), question_(question) {
    instants_.reserve(sights.size());
    for (const Sight& sight : sights) {
      const Aim aim = sky.aim_at(target, sight);
      instants_.push_back({aim, static_cast<float>(target.flux_at(sight, sky.eye())),
                           static_cast<float>(question.panel.value_or(Panel()).turned_cosine(aim.way.z))});
    }
  }

  /// Writes the results of a chunk of posts into the squares of `map_illumination`.
  void light(size_t first, std::vector<float>& squares) const {
    Tally tally;
    Receiver panel;
    Receiver ground;
    set_normals(first, panel, ground);
    std::array<glm::dvec3, chunk> totals{};
    Row shares;
    for (size_t n = 0; n < instants_.size(); ++n) {
      const Instant& now = instants_[n];
      sky_.find_shares(now.aim, first, shares);
      count(shares, tally);
      if (question_.panel) gather(shares, now.aim.way, now.flux, now.turned_cosine, panel);
      if (question_.albedo) gather(shares, now.aim.way, now.flux, 0, ground);
      for (size_t i = 0; i < chunk && ((n + 1) % batch == 0 || n + 1 == instants_.size()); ++i)
        totals[i] += glm::dvec3(std::exchange(tally.light[i], 0), std::exchange(panel.sums[i], 0),
                                std::exchange(ground.sums[i], 0));
    }
    const Horizons& horizons = sky_.horizons();
    const auto steps = static_cast<double>(instants_.size());
    const double hours = question_.period.hours_each();
    for (size_t i = 0; i < chunk; ++i) {
      const glm::ivec2 post = post_of(first + i);
      size_t place = first + i;
      const auto put = [&](double value) {
        squares[place] = horizons.posts.has_data.at(post.x, post.y) != 0 ? static_cast<float>(value) : NAN;
        place += static_cast<size_t>(horizons.side) * horizons.side;
      };
      for (const double value : {totals[i].x / steps, tally.seen[i] / steps, tally.longest[i] * hours,
                                 tally.seen[i] == 0 ? 1.0 : 0.0})
        put(value);
      if (question_.panel) put(totals[i].y * hours / 1000);
      if (question_.albedo) put(totals[i].z / steps * (1 - *question_.albedo));
    }
  }

 private:
  [[nodiscard]] glm::ivec2 post_of(size_t n) const {
    const Horizons& horizons = sky_.horizons();
    return glm::ivec2(n % horizons.side, n / horizons.side) + horizons.margin;
  }

  void set_normals(size_t first, Receiver& panel, Receiver& ground) const {
    const Horizons& horizons = sky_.horizons();
    for (size_t i = 0; i < chunk && (question_.panel || question_.albedo); ++i) {
      const glm::ivec2 post = post_of(first + i);
      const glm::dvec3& up = horizons.posts.ups.at(post.x, post.y);
      const glm::vec3 of_panel(question_.panel.value_or(Panel()).normal_at(lat_lon_of(up)) *
                               horizons.frame.axes);
      const glm::vec3 of_ground(
          glm::normalize(up * horizons.frame.axes -
                         glm::dvec3(gradient_at(horizons.posts, horizons.frame, post.x, post.y), 0)));
      for (int axis = 0; axis < 3; ++axis)
        panel.normals[axis][i] = of_panel[axis], ground.normals[axis][i] = of_ground[axis];
    }
  }

  const TileSky& sky_;
  const IlluminationQuestion& question_;
  std::vector<Instant> instants_;
};

}  // namespace lighting
}  // namespace

glm::dvec3 Panel::normal_at(const LatLon& where) const {
  return mount == Mount::fixed
             ? planet_from_ned(where) * ned_from_body({azimuth, 90 - tilt, 0}) * glm::dvec3(1, 0, 0)
             : glm::dvec3(0);
}

double Panel::turned_cosine(double sine) const {
  if (mount == Mount::fixed) return 0;
  return mount == Mount::tracking ? 1 : std::sqrt(std::max(1 - sine * sine, 0.0));
}

void map_illumination(Study& study, const IlluminationQuestion& question, const MapChoice& area,
                      int azimuths) {
  const Target target(study, question.target);
  if (target.is_spacecraft())
    throw InputError(
        "a spacecraft is too near for a map. Ask about sites, with --points or \"analyze comms\".");
  const Georeference grid = map_grid(study.ground(), area);
  const std::vector<Sight> sights = target.over(question.period);
  for (const double share : {0.5, 0.1, 0.9}) {
    if (study.team().leads())
      warn_of_short_terrain(study, {grid.lat_lon_at(share * glm::dvec2(grid.size() - 1)), question.mast});
  }
  Maps maps{grid,
            tile_side_of(grid, study.body()),
            fmt::format("Seeing {} from {:g} m up, {} to {}", target.title(), question.mast,
                        to_string(question.period.from), to_string(question.period.to)),
            {{"average_illumination", "Mean share of the disc in sight"},
             {"visible", "Share of the time that any of it is in sight"},
             {"longest_dark_hours", "Longest time with none of it in sight, hours"},
             {"permanent_shadow", "1 where it is never in sight"}}};
  if (question.panel) maps.quantities.push_back({"solar_energy", "Direct sunlight on the panel, kWh/m²"});
  if (question.albedo)
    maps.quantities.push_back({"absorbed_flux", "Mean direct sunlight that the ground absorbs, W/m²"});
  maps.work_out = [&](glm::ivec2 corner) {
    const TileSky sky(study.ground(), grid, corner, maps.side, question.mast, azimuths);
    const lighting::TileLighter lighter(sky, question, target, sights);
    const auto posts = static_cast<size_t>(maps.side) * maps.side;
    std::vector<float> squares(posts * maps.quantities.size(), NAN);
    const size_t in_map = std::min(posts, static_cast<size_t>(grid.size().y - corner.y) * maps.side);
    for (size_t first = 0; first < in_map; first += lighting::chunk) {
      if (study.crew().is_stopped()) throw Stopped();
      lighter.light(first, squares);
    }
    return squares;
  };
  write_maps(study, maps);
}

}  // namespace earthrise::analysis
