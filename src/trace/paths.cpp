// At each bounce a path aims at the lights, and then goes on as the surface scatters. Where both could find
// a light, each counts by Veach's power heuristic.
#include "trace/paths.h"

#include <algorithm>

#include "core/luminance.h"

namespace earthrise::trace {
namespace {
namespace walking {

constexpr int most_bounces = 256;
/// Of aiming at the Earth or the Moon, after a bounce.
constexpr float faint_chance = 0.25F;
/// Once a path has scattered more widely than this density says, no surface is smoother than this. That
/// blurs caustics, which would otherwise be bright specks, and keeps their energy.
constexpr float wide_scatter = 4;
constexpr float caustic_roughness = 0.45F;
/// Of more lamps, only so many are weighed at each bounce.
constexpr size_t most_lamps_weighed = 64;
/// Metres, as in render/lights/lamps.glsl.
constexpr float lamp_radius = 0.05F;

float share_of(float own_density, float other_density) {
  const float ratio = other_density / own_density;
  return 1 / (1 + ratio * ratio);
}

bool is_black(const glm::vec3& light) { return !(light.r + light.g + light.b > 0); }

/// A disc is taken to be flat, one unit away, and of this radius.
float breadth_of(const Disc& disc) { return std::tan(std::min(disc.radius, 1.0F)); }

/// Of `way_to`, for each steradian; its radiance is this times its lux.
float density_of(const Disc& disc, const glm::vec3& way) {
  const float cosine = glm::dot(way, disc.towards);
  return 1 / (pi * breadth_of(disc) * breadth_of(disc) * cosine * cosine * cosine);
}

bool meets(const Disc& disc, const glm::vec3& way) {
  const float cosine = glm::dot(way, disc.towards);
  return cosine > 0.5F && glm::length(glm::cross(way, disc.towards)) < breadth_of(disc) * cosine;
}

/// How bright a point of a matte globe is, where the mean over its disc is 1.
float phase_at(const Disc& disc, const glm::vec3& to_light, const glm::vec3& way) {
  const glm::vec3 aside = (way / glm::dot(way, disc.towards) - disc.towards) / breadth_of(disc);
  const glm::vec3 normal = aside - disc.towards * std::sqrt(std::max(1 - glm::dot(aside, aside), 0.0F));
  const float phase = std::acos(std::clamp(-glm::dot(to_light, disc.towards), -1.0F, 1.0F));
  const float mean = (std::sin(phase) + (pi - phase) * std::cos(phase)) / (1.5F * pi);
  return std::max(glm::dot(normal, to_light), 0.0F) / std::max(mean, 1e-5F);
}

class Path {
 public:
  Path(const Scene& scene, const Lighting& lighting, Sampler& sampler)
      : scene_(scene), lighting_(lighting), sampler_(sampler) {}

  glm::vec3 follow(const glm::vec3& direction) {
    const std::optional<Hit> hit = scene_.meet({glm::vec3(0), direction, Purpose::picture, sampler_.bits()});
    if (!hit) return seen_beyond(direction);
    const Surface& surface = hit->surface;
    const glm::vec3 direct = from_lights(surface, 1);
    const glm::vec2 place = sampler_.pair();
    const glm::vec2 chances = sampler_.pair();
    const float ways = ways_from(surface, direct);
    glm::vec3 bounced(0);
    const int count = static_cast<int>(ways + chances.y);
    for (int n = 0; n < count; ++n) {
      const glm::vec2 step = glm::vec2(std::numbers::phi_v<float>, 1 / ways) * static_cast<float>(n);
      bounced += from_afar(surface, glm::fract(place + step), chances.x);
    }
    return surface.emitted + direct + bounced / ways;
  }

 private:
  /// How many ways a path goes on from the first surface, in the mean. The Moon's dark ground gets little by
  /// bounces where the Sun shines, unless from a model; but in shadow it gets all by them, and few rays find
  /// what is lit.
  [[nodiscard]] float ways_from(const Surface& surface, const glm::vec3& direct) const {
    if (surface.regolith == nullptr || lighting_.discs.empty()) return 1;
    const float albedo = luminance(surface.matte);
    const bool is_sunlit = luminance(direct) > 1e-3F * albedo * luminance(lighting_.discs.front().lux);
    if (!is_sunlit) return 4;
    return scene_.pieces().has_figures() ? 1 : std::clamp(2 * albedo, 0.25F, 1.0F);
  }

  /// All that a surface returns of what arrives along one scattered ray.
  glm::vec3 from_afar(Surface surface, glm::vec2 place, float lobe) {
    glm::vec3 sum(0);
    glm::vec3 kept(1);
    float least_roughness = 0;
    for (int bounce = 0; bounce < most_bounces && !is_black(surface.matte + surface.glossy); ++bounce) {
      const glm::vec3 way = surface.scatter(place, lobe);
      const float density = surface.density(way);
      if (!(density > 0)) break;
      kept *= surface.response(way) / density;
      if (density < wide_scatter) least_roughness = caustic_roughness;
      const std::optional<Hit> hit =
          scene_.meet({surface.start, way, Purpose::light, sampler_.bits()}, least_roughness);
      if (!hit) return sum + kept * light_beyond(way, density);
      surface = hit->surface;
      if (!is_black(surface.emitted)) {
        const float aimed = surface.glow_density * hit->distance * hit->distance / hit->cosine;
        sum += kept * surface.emitted * share_of(density, aimed);
      }
      sum += kept * from_lights(surface, faint_chance);

      place = sampler_.pair();
      const glm::vec2 chances = sampler_.pair();
      lobe = chances.x;
      const glm::vec3 next = kept * (surface.matte + surface.glossy);
      const float survival = std::clamp(4 * std::max({next.r, next.g, next.b}), 0.2F, 1.0F);
      if (chances.y >= survival) break;
      kept /= survival;
    }
    return sum;
  }

  /// `companion_chance` is that of aiming at any disc but the first.
  glm::vec3 from_lights(const Surface& surface, float companion_chance) {
    glm::vec3 sum = from_discs(surface, companion_chance);
    if (!lighting_.lamps.empty()) sum += from_lamps(surface);
    if (scene_.pieces().has_glow()) sum += from_glow(surface);
    return sum;
  }

  [[nodiscard]] glm::vec3 seen_beyond(const glm::vec3& way) const {
    glm::vec3 sum = lighting_.backdrop ? lighting_.backdrop(way) : glm::vec3(0);
    for (const Disc& disc : lighting_.discs) {
      if (disc.is_seen && meets(disc, way))
        sum += disc.lux * density_of(disc, way) * (disc.lit_from ? phase_at(disc, *disc.lit_from, way) : 1);
    }
    return sum;
  }

  [[nodiscard]] glm::vec3 light_beyond(const glm::vec3& way, float density) const {
    glm::vec3 sum = lighting_.around ? lighting_.around(way) : glm::vec3(0);
    for (const Disc& disc : lighting_.discs) {
      if (meets(disc, way))
        sum += disc.lux * density_of(disc, way) * share_of(density, density_of(disc, way));
    }
    return sum;
  }

  /// `light` if nothing is in the way.
  glm::vec3 unless_blocked(const glm::vec3& light, Ray ray) {
    ray.luck = sampler_.bits();
    return is_black(light) || scene_.is_blocked(ray) ? glm::vec3(0) : light;
  }

  glm::vec3 from_discs(const Surface& surface, float companion_chance) {
    glm::vec3 sum(0);
    for (const Disc& disc : lighting_.discs) {
      if (is_black(disc.lux)) continue;
      const glm::vec3 way = way_to(disc, sampler_.pair());
      const float chance = &disc == lighting_.discs.data() ? 1 : companion_chance;
      const float weight = unit_of(sampler_.bits()) < chance ? 1 / chance : 0;
      sum += unless_blocked(
          weight * disc.lux * surface.response(way) * share_of(density_of(disc, way), surface.density(way)),
          {surface.start, way});
    }
    return sum;
  }

  /// One shadow ray, to a lamp chosen by what each would give.
  glm::vec3 from_lamps(const Surface& surface) {
    const std::vector<Lamp>& lamps = lighting_.lamps;
    const size_t weighed = std::min(lamps.size(), most_lamps_weighed);
    const double stride = static_cast<double>(lamps.size()) / static_cast<double>(weighed);
    const glm::vec2 choice = sampler_.pair();
    const auto ray_to = [&](size_t n) {
      const Lamp& lamp = lamps[static_cast<size_t>((static_cast<double>(n) + choice.x) * stride)];
      const float distance = std::max(glm::distance(lamp.offset, surface.start), 1e-9F);
      return std::pair(&lamp, Ray{surface.start, (lamp.offset - surface.start) / distance, Purpose::light, 0,
                                  distance * (1 - 100 * rounding), lamp.carrier});
    };
    std::array<glm::vec3, most_lamps_weighed> lights;
    float total = 0;
    for (size_t n = 0; n < weighed; ++n) {
      const auto [lamp, ray] = ray_to(n);
      lights[n] = lamp->lux_at(surface.start);
      if (!is_black(lights[n]))
        lights[n] *= surface.response(ray.direction, lamp_radius / std::max(ray.length, lamp_radius));
      total += luminance(lights[n]);
    }
    float left = choice.y * total;
    for (size_t n = 0; n < weighed; ++n) {
      left -= luminance(lights[n]);
      if (left < 0)
        return unless_blocked(lights[n] * (static_cast<float>(stride) * total / luminance(lights[n])),
                              ray_to(n).second);
    }
    return unless_blocked(glm::vec3(0), {});
  }

  glm::vec3 from_glow(const Surface& surface) {
    const Pieces& pieces = scene_.pieces();
    const glm::vec2 choice = sampler_.pair();
    const Spot spot = pieces.glowing_spot(choice, sampler_.pair());
    const Facet facet = pieces.facet_at(spot);
    const float distance = glm::distance(facet.point, surface.start);
    const glm::vec3 way = (facet.point - surface.start) / distance;
    const glm::vec3 response = surface.response(way);
    if (is_black(response)) return unless_blocked(glm::vec3(0), {});
    const Surface source = pieces.surface_at(spot, way, 0);
    const float density =
        source.glow_density * distance * distance / std::abs(glm::dot(glm::normalize(facet.area), way));
    return unless_blocked(
        source.emitted * response * (source.presence * share_of(density, surface.density(way)) / density),
        {.origin = surface.start,
         .direction = way,
         .length = std::max(0.999F * distance - 10 * rounding * glm::length(facet.point), 0.0F)});
  }

  const Scene& scene_;
  const Lighting& lighting_;
  /// Every path draws alike at each bounce, even for rays that it does not cast, or the pairs would not be
  /// well spread.
  Sampler& sampler_;
};

}  // namespace walking
}  // namespace

glm::vec3 follow_path(const Scene& scene, const Lighting& lighting, const glm::vec3& direction,
                      Sampler& sampler) {
  return walking::Path(scene, lighting, sampler).follow(direction);
}

glm::vec3 way_to(const Disc& disc, glm::vec2 place) {
  return glm::normalize(axes_about(disc.towards) *
                        glm::vec3(walking::breadth_of(disc) * std::sqrt(place.x) * on_circle(place.y), 1));
}

}  // namespace earthrise::trace
