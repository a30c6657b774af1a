#include <embree3/rtcore.h>
#include <fmt/core.h>

#include <random>

#include "analysis/horizons.h"
#include "analysis/illumination.h"
#include "bench/benchmark.h"
#include "bench/measure.h"
#include "core/error.h"
#include "core/scratch.h"
#include "scene/scene.h"
#include "terrain/surface/layers.h"

namespace earthrise::bench {
namespace {
namespace skylines {

constexpr int azimuths = 360;
constexpr int tile = 128;
constexpr double tolerance = 0.1;

/// The whole raster, as points on the sphere.
struct Land {
  explicit Land(const terrain::Ground& ground)
      : map(ground.layers().rasters(terrain::Role::elevation).front()->place),
        posts(analysis::posts_of(ground, map, {0, 0}, map.size().x)) {}

  [[nodiscard]] glm::dvec3 point(int x, int y) const {
    return posts.ups.at(x, y) * (moon.equatorial_radius + posts.heights.at(x, y));
  }

  analysis::Georeference map;
  analysis::Posts posts;
};

/// Level, at a post, and as near as may be to an azimuth of the tile that holds it.
glm::dvec3 level_way(const glm::dmat3& axes, const glm::dvec3& up, int azimuth) {
  const double angle = 2 * std::numbers::pi * azimuth / azimuths;
  const glm::dvec3 way = axes * glm::dvec3(std::cos(angle), std::sin(angle), 0);
  return glm::normalize(way - up * glm::dot(way, up));
}

/// Degrees, by small steps along a great circle, with the polar stereographic formula for the pixels.
double brute_force(const Land& land, glm::ivec2 post, const glm::dvec3& way) {
  constexpr double radius = moon.equatorial_radius;
  const std::array<double, 6> placed = land.map.map_from_corner();
  const glm::dvec3 up = land.posts.ups.at(post.x, post.y);
  const double eye = radius + land.posts.heights.at(post.x, post.y);
  double most = -INFINITY;
  for (double distance = 1;;) {
    const double arc = distance / radius;
    const glm::dvec3 there = up * std::cos(arc) + way * std::sin(arc);
    const glm::dvec2 on_map = glm::dvec2(there.y, there.x) * (2 * radius / (1 - there.z));
    const glm::dvec2 pixel =
        (on_map - glm::dvec2(placed[0], placed[3])) / glm::dvec2(placed[1], placed[5]) - 0.5;
    if (std::min(pixel.x, pixel.y) < 0 || std::max(pixel.x, pixel.y) >= land.map.size().x - 1)
      return glm::degrees(std::atan(most));
    const glm::ivec2 cell(pixel);
    const auto along = [&](int row) {
      return std::lerp(land.posts.heights.at(cell.x, row), land.posts.heights.at(cell.x + 1, row),
                       pixel.x - cell.x);
    };
    const double top = radius + std::lerp(along(cell.y), along(cell.y + 1), pixel.y - cell.y);
    most = std::max(most, (top * std::cos(arc) - eye) / (top * std::sin(arc)));
    distance += std::clamp(distance / 200, 4.0, 50.0);
  }
}

/// The method of HORAYZON (Steger, Steger and Schär 2022): from the last azimuth's horizon, rays step up
/// while they are blocked, or down while they are not.
class RayPeer {
 public:
  explicit RayPeer(const Land& land) : origin_(land.point(land.map.size().x / 2, land.map.size().y / 2)) {
    const auto side = static_cast<unsigned short>(land.map.size().x);
    RTCGeometry grid = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_GRID);
    auto* vertices = static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(
        grid, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(glm::vec3), size_t{side} * side));
    for (int n = 0; n < side * side; ++n) vertices[n] = land.point(n % side, n / side) - origin_;
    *static_cast<RTCGrid*>(rtcSetNewGeometryBuffer(grid, RTC_BUFFER_TYPE_GRID, 0, RTC_FORMAT_GRID,
                                                   sizeof(RTCGrid), 1)) = {0, side, side, side};
    rtcCommitGeometry(grid);
    rtcAttachGeometry(scene_, grid);
    rtcReleaseGeometry(grid);
    rtcSetSceneBuildQuality(scene_, RTC_BUILD_QUALITY_HIGH);
    rtcCommitScene(scene_);
  }
  ~RayPeer() {
    rtcReleaseScene(scene_);
    rtcReleaseDevice(device_);
  }
  RayPeer(const RayPeer&) = delete;
  RayPeer& operator=(const RayPeer&) = delete;

  /// Degrees. Steps of twice the tolerance are enough, since the answer is the middle of the last.
  void look_around(const glm::dvec3& point, const glm::dmat3& axes, std::span<float> elevations) const {
    constexpr int steps = 900;
    static const auto tangents = [] {
      std::array<float, steps> all{};
      for (int n = 0; n < steps; ++n)
        all[n] = static_cast<float>(std::tan(glm::radians(2 * tolerance * (n + 0.5) - 90)));
      return all;
    }();
    const glm::dvec3 up = glm::normalize(point);
    const glm::vec3 eye(point + up * 0.05 - origin_);
    const glm::vec3 first(level_way(axes, up, 0));
    const glm::vec3 second(level_way(axes, up, azimuths / 4));
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    int step = steps / 2;
    for (int n = 0; n < azimuths; ++n) {
      const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(n) / azimuths;
      const glm::vec3 level = first * std::cos(angle) + second * std::sin(angle);
      const auto is_blocked = [&](int at) {
        const glm::vec3 way = level + glm::vec3(up) * tangents[at];
        RTCRay ray{eye.x, eye.y, eye.z, 0, way.x, way.y, way.z, 0, INFINITY, ~0U, 0, 0};
        rtcOccluded1(scene_, &context, &ray);
        return ray.tfar < 0;
      };
      if (is_blocked(step)) {
        while (step + 2 < steps && is_blocked(step + 1)) ++step;
      } else {
        do {
          step = std::max(step - 1, 0);
        } while (step > 0 && !is_blocked(step));
      }
      elevations[n] = static_cast<float>(2 * tolerance * (step + 1) - 90);
    }
  }

 private:
  glm::dvec3 origin_;
  RTCDevice device_ = rtcNewDevice("threads=1");
  RTCScene scene_ = rtcNewScene(device_);
};

std::vector<glm::ivec2> corners_of(const Land& land, glm::ivec2 tiles) {
  std::vector<glm::ivec2> corners(static_cast<size_t>(tiles.x) * tiles.y);
  for (int n = 0; n < tiles.x * tiles.y; ++n)
    corners[n] = (land.map.size() - tile * tiles) / 2 + tile * glm::ivec2(n % tiles.x, n / tiles.x);
  return corners;
}

/// The best of three, each from a newly opened raster.
double our_ms(const Context& context, const terrain::Sources& sources, const Land& land, glm::ivec2 tiles) {
  double best = INFINITY;
  for (int round = 0; round < 3; ++round) {
    const terrain::Ground ground(sources, {}, context.log);
    const double start = thread_cpu_ms();
    for (const glm::ivec2 corner : corners_of(land, tiles))
      std::ignore = analysis::horizons_of(ground, land.map, corner, tile, 0, azimuths);
    best = std::min(best, thread_cpu_ms() - start);
  }
  return best;
}

/// The whole of `analyze illumination`, on all cores.
double seconds_for_a_year(const Context& context, const std::filesystem::path& raster) {
  const ScratchFolder folder;
  const std::atomic<bool> stop = false;
  Team alone;
  const WallClock::time_point start = WallClock::now();
  analysis::Study study(scene::load_sources({raster}).commands,
                        {.name = "illumination", .folder = folder.path()}, alone, stop, context.log);
  const analysis::Period year{parse_utc("2027-01-01").value_or(Utc()),
                              parse_utc("2028-01-01").value_or(Utc())};
  analysis::map_illumination(study, {.period = year}, {{{-89.45, 222.69}}, 10e3, 20}, azimuths);
  return elapsed_ms(start) / 1000;
}

}  // namespace skylines
}  // namespace

Result horizon(const Context& context) {
  using namespace skylines;
  constexpr int checks_in_tile = 1500;
  const std::filesystem::path raster = context.rainier.parent_path() / "../moon/south_pole_80s_400m.tif";
  const terrain::Sources sources{.rasters = {{raster}}};
  const terrain::Ground ground(sources, {}, context.log);
  const Land land(ground);
  const RayPeer peer(land);
  double peer_ms = 0;
  std::vector<double> misses;
  std::vector<double> peer_misses;
  std::mt19937 dice(8);
  std::vector<float> found(size_t{tile} * tile * azimuths);
  for (const glm::ivec2 corner : corners_of(land, {2, 2})) {
    const analysis::Horizons ours = analysis::horizons_of(ground, land.map, corner, tile, 0, azimuths);
    const double start = thread_cpu_ms();
    for (int n = 0; n < tile * tile; ++n)
      peer.look_around(land.point(corner.x + n % tile, corner.y + n / tile), ours.frame.axes,
                       std::span(found).subspan(size_t{azimuths} * n, azimuths));
    peer_ms += thread_cpu_ms() - start;
    for (int check = 0; check < checks_in_tile; ++check) {
      const int n = static_cast<int>(dice() % (size_t{tile} * tile));
      const int azimuth = static_cast<int>(dice() % azimuths);
      const glm::ivec2 post = corner + glm::ivec2(n % tile, n / tile);
      const double truth =
          brute_force(land, post, level_way(ours.frame.axes, land.posts.ups.at(post.x, post.y), azimuth));
      misses.push_back(std::abs(glm::degrees(std::asin(ours.towards(azimuth)[n])) - truth));
      peer_misses.push_back(std::abs(found[size_t{azimuths} * n + azimuth] - truth));
    }
  }
  const auto within = [](const std::vector<double>& all) {
    return 100 *
           static_cast<double>(std::ranges::count_if(all, [](double miss) { return miss <= tolerance; })) /
           static_cast<double>(all.size());
  };
  const double ms = our_ms(context, sources, land, {2, 2});
  const double growth = our_ms(context, sources, land, {8, 5}) / ms;
  return {.ours = ms / 1000,
          .peer = peer_ms / 1000,
          .unit = "s for 256x256 cells and 360 azimuths",
          .peer_is = "Embree rays that search from the last azimuth's horizon",
          .figures = {{"within_0.1_degrees_percent", within(misses)},
                      {"error_95th_percentile_degrees", quantile(misses, 0.95)},
                      {"peer_within_0.1_degrees_percent", within(peer_misses)},
                      {"time_for_ten_times_the_cells", growth},
                      {"year_of_20_km_at_20_m_s", seconds_for_a_year(context, raster)}},
          .targets = {{"95% of horizons are within 0.1 degrees", within(misses) >= 95},
                      {"at least 10 times as fast as the peer", peer_ms >= 10 * ms},
                      {"ten times the cells take at most 13 times as long", growth <= 13}}};
}

}  // namespace earthrise::bench
