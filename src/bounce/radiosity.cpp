// Each side of each facet casts its rays once, and keeps which sides they meet. Light is then passed along
// those links until it no longer changes.
#include "bounce/radiosity.h"

#include <atomic>
#include <functional>
#include <thread>

#include "bounce/samples.h"
#include "core/luminance.h"

namespace earthrise::bounce {
namespace {
namespace solving {

constexpr uint32_t glow_samples = 32;

struct Side {
  const Facet& facet;
  uint32_t index;
  glm::vec3 normal;
  float area;
};

/// In lux: that of the lamps and the sky, and that of the distant light.
struct Flow {
  glm::vec4 lamps_and_sky{0};
  glm::vec4 key{0};
};

class Solver {
 public:
  Solver(const query::Device& device, std::span<const Facet> facets, const Lighting& lighting)
      : facets_(facets),
        lighting_(lighting),
        tree_(device, facets),
        sky_(static_cast<uint32_t>(2 * facets.size())),
        lights_(sky_),
        links_(sky_),
        direct_(sky_),
        glows_(sky_, glm::vec3(0)) {}

  /// The first step. Safe from any thread, for different facets.
  void light_directly(uint32_t f) {
    for_each_side(f, [&](const Side& side) {
      add_key_light(side);
      for (const Lamp& lamp : lighting_.lamps) add_lamplight(side, lamp);
    });
  }

  /// The second. The links' rays would seldom find a small spot that a lamp makes very bright, so that counts
  /// as glowing too.
  void find_glows() {
    constexpr double times_the_mean = 16;
    glm::dvec2 sums(0);
    const auto returned = [&](const Side& side) {
      return side.facet.albedo * glm::vec3(direct_[side.index].lamps_and_sky) / pi;
    };
    for (uint32_t f = 0; f < facets_.size(); ++f)
      for_each_side(f,
                    [&](const Side& side) { sums += glm::vec2(luminance(returned(side)), 1) * side.area; });
    for (uint32_t f = 0; f < facets_.size() && lighting_.is_baking; ++f) {
      for_each_side(f, [&](const Side& side) {
        glm::vec3& glow = glows_[side.index] = side.facet.glow;
        if (side.facet.is_solid != 0 && luminance(returned(side)) * sums.y > times_the_mean * sums.x) {
          glow += returned(side);
          direct_[side.index].lamps_and_sky = glm::vec4(0);
        }
        if (!(luminance(glow) * side.area > 0)) return;
        glowing_.push_back(side.index);
        glow_sums_.push_back(luminance(glow) * side.area + (glow_sums_.empty() ? 0 : glow_sums_.back()));
      });
    }
  }

  /// The third. Safe from any thread, for different facets.
  void survey(uint32_t f) {
    for_each_side(f, [&](const Side& side) {
      const float outside = link(side);
      lights_[side.index].weight = side.area * (outside * outside * outside * outside + 1e-6F);
      add_glow(side);
    });
  }

  std::vector<SideLight> bounce(const std::stop_token& stop) && {
    constexpr int most_passes = 100;
    std::vector<Flow> leaving(size_t{sky_} + 1);
    leaving[sky_].lamps_and_sky.w = 1;
    std::vector<Flow> arriving(sky_);
    glm::dvec3 before(0);
    for (int pass = 0; pass < most_passes; ++pass) {
      if (stop.stop_requested()) return {};
      const glm::dvec3 sums = pass_on(leaving, arriving);
      if (pass > 0 && glm::all(glm::lessThanEqual(sums - before, 1e-3 * sums))) break;
      before = sums;
    }
    for (uint32_t side = 0; side < sky_; ++side) {
      lights_[side].lamps_and_openness.w = 0;
      lights_[side].lamps_and_openness += arriving[side].lamps_and_sky;
      lights_[side].key = arriving[side].key;
    }
    return std::move(lights_);
  }

 private:
  [[nodiscard]] Side side_at(uint32_t index) const {
    const Facet& facet = facets_[index / 2];
    const float area = glm::length(facet.area_vector());
    return {facet, index, facet.area_vector() / (index % 2 == 0 ? area : -area), area};
  }

  template <class Visit>
  void for_each_side(uint32_t f, const Visit& visit) const {
    for (uint32_t back = 0; back <= facets_[f].is_two_sided; ++back) {
      if (const Side side = side_at(2 * f + back); side.area > 0) visit(side);
    }
  }

  /// Off the surface, and a little in from its edges, where other surfaces may cross it.
  [[nodiscard]] glm::vec3 start_on(const Side& side, const glm::vec3& weights) const {
    return side.facet.point(glm::mix(weights, glm::vec3(1.0F / 3), 0.03F)) + side.normal * tree_.gap();
  }

  /// Returns the share of its rays that meet no hidden back.
  float link(const Side& side) {
    const glm::mat3 axes = axes_about(side.normal);
    std::vector<uint32_t>& links = links_[side.index];
    links.reserve(lighting_.rays);
    uint32_t outside = 0;
    for (uint32_t i = 0; i < lighting_.rays; ++i) {
      const glm::vec2 at = lattice_point(i, lighting_.rays, side.index + 1);
      const glm::vec3 direction = axes * direction_at(std::sqrt(1 - 0.9999F * at.x), at.y);
      const std::optional<FacetHit> hit =
          tree_.first_hit(start_on(side, triangle_point(i, side.index)), direction);
      if (hit && hit->is_back && facets_[hit->facet].is_two_sided == 0) {
        if (!lighting_.is_baking) links.push_back(sky_);
        continue;
      }
      ++outside;
      links.push_back(hit ? 2 * hit->facet + (hit->is_back ? 1 : 0) : sky_);
      if (hit && glows_[links.back()] != glm::vec3(0))
        take_glow(side, side_at(links.back()), direction, hit->range);
    }
    return static_cast<float>(outside) / static_cast<float>(lighting_.rays);
  }

  enum class Way { open, blocked, buried };

  /// A facet may run on under a wall. Its points there are not in shadow: they are never seen.
  [[nodiscard]] Way way_from(const Side& side, const glm::vec3& start, const glm::vec3& way,
                             float range) const {
    const std::optional<FacetHit> hit = tree_.first_hit(start, way, range);
    if (!hit) return Way::open;
    const auto& [a, b, c] = side.facet.corners;
    const bool is_near = hit->range < glm::distance(a, b) + glm::distance(b, c) + glm::distance(c, a);
    return is_near && hit->is_back && facets_[hit->facet].is_two_sided == 0 ? Way::buried : Way::blocked;
  }

  void add_key_light(const Side& side) {
    const float cosine = glm::dot(side.normal, lighting_.to_key);
    for (int i = 0; i < 4 && cosine > 0; ++i) {
      if (!tree_.blocks(start_on(side, quarter_point(i)), lighting_.to_key))
        direct_[side.index].key += cosine / 4;
    }
  }

  void add_lamplight(const Side& side, const Lamp& lamp) {
    // Lux for each candela, with shadows and without.
    glm::vec2 sums(0);
    int buried = 0;
    for (int i = 0; i < 4; ++i) {
      const glm::vec3 start = start_on(side, quarter_point(i));
      const float distance = std::max(glm::distance(start, lamp.position), 0.05F);
      const glm::vec3 way = (lamp.position - start) / distance;
      const float share = lamp.share(-way, distance) * glm::dot(way, side.normal) / (distance * distance);
      if (!(share > 0)) continue;
      const Way found = way_from(side, start, way, distance - lamp.housing);
      buried += found == Way::buried ? 1 : 0;
      // One that is wholly buried counts for nothing beside its neighbours, and is dark if it has none.
      sums += glm::vec2(found == Way::open ? share : 0, found == Way::buried ? 1e-3F * share : share);
    }
    sums /= static_cast<float>(std::max(4 - buried, 1));
    lights_[side.index].direct += luminance(lamp.candela) * sums;
    direct_[side.index].lamps_and_sky += glm::vec4(lamp.candela * sums.x, 0);
  }

  /// Glow is found both by the links' rays and by rays aimed at it, weighed by Veach's balance heuristic.
  void take_glow(const Side& side, const Side& source, const glm::vec3& way, float distance) {
    const glm::vec3& glow = glows_[source.index];
    const float cosine = std::max(glm::dot(way, side.normal), 1e-6F);
    const float slant = std::abs(glm::dot(way, source.normal)) + 1e-9F;
    const float aimed = glow_samples * luminance(glow) / glow_sums_.back() * distance * distance / slant;
    const glm::vec3 lux = glow * (cosine / (aimed + static_cast<float>(lighting_.rays) * cosine / pi));
    lights_[side.index].lamps_and_openness += glm::vec4(lux, 0);
    direct_[side.index].lamps_and_sky += glm::vec4(lux, 0);
  }

  void add_glow(const Side& side) {
    for (uint32_t i = 0; i < glow_samples && !glowing_.empty(); ++i) {
      const float pick = lattice_point(i, glow_samples, side.index + 1).x * glow_sums_.back();
      const size_t found = std::ranges::lower_bound(glow_sums_, pick) - glow_sums_.begin();
      const Side source = side_at(glowing_[std::min(found, glowing_.size() - 1)]);
      const glm::vec3 start = start_on(side, triangle_point(i, ~side.index));
      const glm::vec3 ray = source.facet.point(triangle_point(3 * i, mixed_bits(side.index))) - start;
      if (!(glm::dot(ray, side.normal) > 0) || glm::dot(ray, source.normal) >= 0) continue;
      const float distance = glm::length(ray);
      if (!tree_.blocks(start, ray / distance, 0.99F * distance))
        take_glow(side, source, ray / distance, distance);
    }
  }

  /// One pass of Gauss and Seidel's. Returns the lumens that leave, of the lamps, the sky and the distant
  /// light.
  glm::dvec3 pass_on(std::vector<Flow>& leaving, std::vector<Flow>& arriving) const {
    glm::dvec3 sums(0);
    for (uint32_t side = 0; side < sky_; ++side) {
      if (links_[side].empty()) continue;
      Flow sum;
      for (const uint32_t link : links_[side]) {
        sum.lamps_and_sky += leaving[link].lamps_and_sky;
        sum.key += leaving[link].key;
      }
      const auto count = static_cast<float>(links_[side].size());
      const Flow& in = arriving[side] = {sum.lamps_and_sky / count, sum.key / count};
      const glm::vec4 albedo(facets_[side / 2].albedo, luminance(facets_[side / 2].albedo));
      const Flow& out = leaving[side] = {albedo * (in.lamps_and_sky + direct_[side].lamps_and_sky),
                                         albedo * (in.key + direct_[side].key)};
      sums += glm::vec3(luminance(out.lamps_and_sky), out.lamps_and_sky.w, luminance(out.key)) *
              lights_[side].weight;
    }
    return sums;
  }

  std::span<const Facet> facets_;
  const Lighting& lighting_;
  FacetTree tree_;
  /// The number of sides, which as a link means the sky.
  uint32_t sky_;
  std::vector<SideLight> lights_;
  std::vector<std::vector<uint32_t>> links_;
  std::vector<Flow> direct_;
  /// Candela per square metre from each side; the sides that have any; and their running sums of candela.
  std::vector<glm::vec3> glows_;
  std::vector<uint32_t> glowing_;
  std::vector<float> glow_sums_;
};

void on_all_cores(size_t count, const std::stop_token& stop, const std::function<void(uint32_t)>& job) {
  constexpr size_t batch = 256;
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t first = next.fetch_add(batch); first < count && !stop.stop_requested();
         first = next.fetch_add(batch)) {
      for (size_t i = first; i < std::min(first + batch, count); ++i) job(i);
    }
  };
  std::vector<std::jthread> others;
  const size_t threads = std::min<size_t>(std::thread::hardware_concurrency(), count / (8 * batch));
  while (others.size() + 1 < threads) others.emplace_back(work);
  work();
}

}  // namespace solving
}  // namespace

std::vector<SideLight> solve_light(const query::Device& device, std::span<const Facet> facets,
                                   const Lighting& lighting, const std::stop_token& stop) {
  solving::Solver solver(device, facets, lighting);
  solving::on_all_cores(facets.size(), stop, [&](uint32_t f) { solver.light_directly(f); });
  solver.find_glows();
  solving::on_all_cores(facets.size(), stop, [&](uint32_t f) { solver.survey(f); });
  return std::move(solver).bounce(stop);
}

}  // namespace earthrise::bounce
