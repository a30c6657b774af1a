#include "render/heavens/star_pass.h"

#include <algorithm>

#include "render/heavens/adding_light.h"

namespace earthrise::render {
namespace {

const auto star_vertex_shader = std::to_array<uint32_t>(
#include "star.vert.spv"
);
const auto star_fragment_shader = std::to_array<uint32_t>(
#include "star.frag.spv"
);

/// The twins of the inputs of star.vert.
struct StarSprite {
  glm::vec3 direction;
  glm::vec3 light;
};
struct StarConstants {
  glm::vec2 size;
  uint32_t is_picture;
};

/// Above the air.
double lux_of_star(double magnitude) { return 2.54e-6 * std::pow(10, -0.4 * magnitude); }

/// Steradians over which a star's light is spread. In a picture that is partly the eye's own blur, so that
/// stars look much the same at any resolution.
double star_solid_angle(const optics::View& view, double cos_off_axis, bool is_picture) {
  constexpr double blur_of_eye = 5e-4;
  if (is_picture) return optics::pixel_angle(view) * blur_of_eye;
  const auto& [left, right, bottom, top] = view.frustum;
  return (right - left) / view.width * (top - bottom) / view.height * std::pow(cos_off_axis, 3);
}

std::vector<StarSprite> star_sprites(std::span<const sky::Star> stars, const Outlook& outlook,
                                     bool is_picture) {
  // Such a star changes no pixel by a step of the display.
  constexpr double faintest = 1e-3;
  constexpr double widest_in_pixels = 6;
  const optics::View& view = outlook.view;
  const glm::dvec3 forward = view.eye.parent_from_body * glm::dvec3(1, 0, 0);
  const auto sides = optics::side_normals(view);
  const double pixel = optics::pixel_angle(view);
  const sky::Luminary& companion = outlook.daylight.companion;
  const double limb = 2 * std::sin(companion.radius / 2);

  std::vector<StarSprite> sprites;
  for (const sky::Star& star : stars) {
    const glm::dvec3 direction = outlook.heavens.planet_from_celestial * glm::dvec3(star.direction);
    const double ahead = glm::dot(direction, forward);
    const auto outside = [&](const glm::dvec3& inward) {
      return glm::dot(inward, direction) < -widest_in_pixels * pixel;
    };
    if (ahead <= 0 || std::ranges::any_of(sides, outside)) continue;
    const double light =
        lux_of_star(star.magnitude) * outlook.exposure / star_solid_angle(view, ahead, is_picture);
    if (is_picture && light < faintest) break;
    if (glm::distance(direction, companion.direction) > limb)
      sprites.push_back({direction, glm::dvec3(star.colour) * light});
  }
  return sprites;
}

}  // namespace

StarPass::StarPass(const Stage& stage, Log& log)
    : is_picture_(stage.quality.film != Film::radiance),
      stars_(sky::load_stars(log)),
      pipeline_(
          stage,
          adding_light(stage, {.vertex_shader = star_vertex_shader,
                               .fragment_shader = star_fragment_shader,
                               .streams = {{sizeof(StarSprite),
                                            {{vk::Format::eR32G32B32Sfloat},
                                             {vk::Format::eR32G32B32Sfloat, offsetof(StarSprite, light)}},
                                            true}}}),
          feature::fill_light) {}

void StarPass::draw(const PassContext& context) {
  const std::vector<StarSprite> sprites = star_sprites(stars_, context.outlook, is_picture_);
  if (sprites.empty()) return;
  gpu::Commands& commands = context.commands;
  const gpu::Slice staged = commands.stage(gpu::bytes_of(sprites));
  const optics::View& view = context.outlook.view;
  pipeline_.use(context, vk::CullModeFlagBits::eNone);
  commands.push(StarConstants{{view.width, view.height}, is_picture_ ? 1U : 0U});
  commands->bindVertexBuffers(0, staged.buffer, staged.offset);
  commands->draw(6, static_cast<uint32_t>(sprites.size()), 0, 0);
}

}  // namespace earthrise::render
