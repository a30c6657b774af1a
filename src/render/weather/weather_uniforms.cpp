#include "render/weather/weather_uniforms.h"

#include <glm/gtc/color_space.hpp>
#include <utility>

#include "render/quality.h"
#include "render/shading/outlook.h"
#include "render/weather/gauss.h"
#include "render/weather/veil_grid.h"

namespace earthrise::render {
namespace {
namespace clouding {

using features::LayerKind;

struct Form {
  /// Metres from one cloud to the next, and how many times further that is along their streaks.
  double spacing;
  double streak;
  float taper;
  /// As shares of the thickness, or for billows of the spacing if that is less.
  float billows;
  float hollows;
  /// Metres.
  float edge;
  /// Found by measuring the cover from above.
  float bias;
};

/// By LayerKind.
constexpr std::array<Form, 12> forms{{{1000, 1.5, 1.2F, 0.07F, 0.3F, 60, -0.1F},
                                      {3500, 2, 0.8F, 0.05F, 0.5F, 200, -0.2F},
                                      {300, 1.5, 0.8F, 0.1F, 0.3F, 50, -0.15F},
                                      {6000, 5, 0.3F, 0.08F, 0.45F, 700, 0},
                                      {2400, 9, 0.5F, 0.14F, 0.3F, 700, -0.3F},
                                      {9000, 1, 1.5F, 0.045F, 0.25F, 30, 0},
                                      {2300, 1, 2.3F, 0.07F, 0.3F, 22, 0.05F},
                                      {4000, 1, 1, 0.04F, 0.45F, 60, 0},
                                      {1300, 1.3, 1.5F, 0.09F, 0.6F, 25, 0},
                                      {1800, 1.5, 0.8F, 0.07F, 0.35F, 30, 0},
                                      {700, 1, 1, 0, 0, 0.01F, 0},
                                      {2500, 1, 1, 0.07F, 0.3F, 150, 0}}};

/// The noise fills space, so it is the same all over the planet. It lies askew, so that no level slice
/// repeats.
glm::mat3x4 noise_from_offset(const Form& form, const glm::dvec3& drifted_eye, size_t wind) {
  constexpr double clouds_across = 20;
  // Streaks run roughly east and west.
  const glm::dvec3 across = glm::normalize(glm::dvec3(0.2, 0.25, 1));
  const glm::dmat3 squash =
      glm::dmat3(1 / form.streak) + glm::outerProduct(across, across) * (1 - 1 / form.streak);
  const glm::dmat3 turn = glm::mat3_cast(
      glm::angleAxis(0.9 + 0.7 * static_cast<double>(wind), glm::normalize(glm::dvec3(3, -5, 7))));
  const glm::dmat3 map = turn * squash / (clouds_across * form.spacing);
  return glm::transpose(glm::dmat4x3(map[0], map[1], map[2], glm::fract(map * drifted_eye)));
}

/// As the function of that name in view.glsl, which is too slow for every pixel.
glm::vec3 radiance_shown_as(const glm::vec3& paint, bool in_studio) {
  const float shown = std::max({paint.r, paint.g, paint.b, 1e-6F});
  if (in_studio) {
    const float peak = std::max(glm::convertSRGBToLinear(glm::vec3(shown)).r, 0.8F);
    return glm::convertSRGBToLinear(paint) * ((0.58F + 0.0484F / (1.02F - peak)) / peak);
  }
  const auto response = [](const glm::vec3& x) { return 1.04F * x / (x + 0.16F); };
  const float peak = 0.16F * shown / (1.04F - shown);
  const float kept = 0.6F * peak / (peak + 0.6F);
  glm::vec3 root(0.5F);
  for (int halvings = 2; halvings < 16; ++halvings)
    root += std::ldexp(1.0F, -halvings) *
            glm::sign(paint - glm::mix(response(root * root * peak), shown * root, kept));
  return root * root * peak;
}

LayerUniforms layer_uniforms(const features::Layer& layer, const Outlook& outlook) {
  constexpr double lowest_ground = -500;
  const Form& form = forms.at(static_cast<size_t>(layer.kind));
  const world::Environment& around = outlook.world.environment;
  const glm::dvec3 drift =
      planet_from_ned(outlook.place.where) * glm::dvec3(around.drift_at(layer.wind, outlook.now), 0);
  const auto thickness = static_cast<float>(layer.top - layer.base);
  return {
      .noise_from_offset = noise_from_offset(form, outlook.view.eye.position - drift, layer.wind),
      .base = static_cast<float>(layer.base),
      .top = static_cast<float>(layer.top),
      .floor = static_cast<float>(layer.is_grounded ? std::min(lowest_ground, layer.base) : layer.base),
      .extinction = static_cast<float>(layer.extinction),
      .threshold = layer.cover > 0.99 ? -7 : static_cast<float>(gauss_quantile(1 - layer.cover)) + form.bias,
      .taper = form.taper,
      .scale = static_cast<float>(0.17 * form.spacing),
      .billows = form.billows * std::min(thickness, static_cast<float>(0.6 * form.spacing)),
      .hollows = form.hollows * thickness,
      .edge = std::min(form.edge, thickness),
      .cover = static_cast<float>(layer.cover),
      .optical_depth = static_cast<float>(layer.optical_depth()),
      .albedo = layer.kind == LayerKind::dust ? glm::vec3(0.75F, 0.52F, 0.3F) : glm::vec3(1),
      .town_glow = around.city_lights && layer.kind < LayerKind::fog
                       ? static_cast<float>(0.012 * outlook.exposure)
                       : 0,
      .per_thickness = 1 / thickness};
}

/// The lowest that are thick and broken.
void choose_patchy_layers(WeatherUniforms& uniforms) {
  for (int n = uniforms.layer_count - 1; n >= 0; --n) {
    LayerUniforms& layer = uniforms.layers.at(n);
    if (layer.cover > 0.99F || layer.optical_depth < 3) continue;
    if (std::cmp_equal(uniforms.patchy_count, uniforms.patchy.size())) return;
    layer.even_cover = 0;
    uniforms.patchy.at(uniforms.patchy_count++) = layer;
  }
}

}  // namespace clouding
}  // namespace

WeatherUniforms weather_uniforms(const Outlook& outlook, const Quality& quality) {
  // Metres over the elevation through which a stated visibility holds.
  constexpr double mixed_depth = 150;
  const features::Weather& said = outlook.world.environment.conditions;
  const LocalWeather& weather = outlook.weather;
  WeatherUniforms uniforms{.eye_height = static_cast<float>(weather.eye_height),
                           .wetness = static_cast<float>(said.wetness),
                           .snow_cover = static_cast<float>(said.snow_cover),
                           .extinction_at_eye = static_cast<float>(weather.extinction_at(weather.eye_height)),
                           .film_size = {outlook.view.width, outlook.view.height}};
  if (said.visibility) uniforms.mixed_air = glm::dvec2(said.elevation, said.elevation + mixed_depth) / 1000.0;
  if (weather.fog) {
    uniforms.fog_radiance = clouding::radiance_shown_as(weather.fog->paint, outlook.studio != nullptr);
    uniforms.fog_start = static_cast<float>(weather.fog->start);
    uniforms.fog_slope = static_cast<float>(1 / (weather.fog->end - weather.fog->start));
  }
  if (weather.flash) {
    uniforms.flash_offset = weather.flash->position - outlook.view.eye.position;
    uniforms.flash = glm::dvec3(0.85, 0.9, 1.25) * weather.flash_lux(outlook.exposure);
  }
  if (weather.has_veil()) uniforms.to_veil = VeilGrid(outlook.view, quality.veil_pixels).from_film();

  std::vector<features::Layer> so_far;
  glm::vec3 before(1, 1, 0);
  for (const features::Layer& layer : weather.layers) {
    so_far.push_back(layer);
    const features::Overcast left = features::overcast_at(so_far, -HUGE_VAL);
    const glm::vec3 after(left.direct, left.sky, left.diffused);
    LayerUniforms& it = uniforms.layers.at(uniforms.layer_count++) = clouding::layer_uniforms(layer, outlook);
    it.shade = after - std::exchange(before, after);
    it.even_cover = it.cover;
  }
  clouding::choose_patchy_layers(uniforms);
  return uniforms;
}

SeaUniforms sea_uniforms(const Outlook& outlook, const Quality& quality) {
  if (outlook.studio != nullptr) return {};
  const features::SeaChart chart(outlook.place.where);
  const glm::dvec2 eye = chart.place_of(to_planet(earth, {outlook.place.where, 0}));
  const double time = to_seconds(outlook.now);
  SeaUniforms uniforms{
      .north = chart.north, .east = chart.east, .surge = static_cast<float>(glm::fract(time / 9))};
  for (int n = 0; n < 4; ++n) {
    uniforms.northings[n] = static_cast<float>(glm::fract(eye.x / features::cascade_sides.at(n)));
    uniforms.eastings[n] = static_cast<float>(glm::fract(eye.y / features::cascade_sides.at(n)));
  }
  const features::Waves* waves = outlook.world.environment.conditions.waves.get();
  if (waves == nullptr) return uniforms;

  const features::SeaState& state = waves->state();
  uniforms.tide = static_cast<float>(state.tide);
  uniforms.height = static_cast<float>(state.height);
  uniforms.peak_length = static_cast<float>(waves->peak_length());
  // Monahan and O'Muircheartaigh (1980), for the wind that would raise such a sea.
  if (state.has_whitecaps)
    uniforms.whitecaps = static_cast<float>(std::min(3.84e-6 * std::pow(state.height / 0.0214, 1.705), 0.25));
  uniforms.vertex_angle = static_cast<float>(optics::pixel_angle(outlook.view) * quality.terrain.mesh_pixels /
                                             terrain::wave_slope);
  for (size_t n = 0; n < state.trains.size(); ++n) {
    const features::Train& train = state.trains[n];
    uniforms.trains.at(n) = {train.wave_vector(), train.turns_at(eye, time), train.height / 2};
  }
  return uniforms;
}

}  // namespace earthrise::render
