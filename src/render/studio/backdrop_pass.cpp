#include "render/studio/backdrop_pass.h"

#include <algorithm>

#include "render/lights/lamps.h"
#include "render/studio/studio_light.h"
#include "render/things/look.h"
#include "world/local_frame.h"

namespace earthrise::render {
namespace {

const auto backdrop_vertex_shader = std::to_array<uint32_t>(
#include "backdrop.vert.spv"
);
const auto backdrop_fragment_shader = std::to_array<uint32_t>(
#include "backdrop.frag.spv"
);

/// The twin of the block in backdrop.glsl, which explains it.
struct BackdropConstants {
  glm::mat3x4 way_from_clip;
  glm::vec3 across;
  float height;
  glm::vec3 background;
  float shade;
  glm::vec2 eye_on_grid;
  float spacing;
  float grid_reach;
  glm::vec3 strengths;
  uint32_t shadow_windows;
};

gpu::PipelineSpec backdrop_spec(bool lines_only) {
  return {.vertex_shader = backdrop_vertex_shader,
          .fragment_shader = backdrop_fragment_shader,
          .constants = {lines_only ? 1 : 0},
          .writes_depth = false,
          .blend = lines_only ? gpu::Blend::over_premultiplied : gpu::Blend::replace};
}

/// Metres to the far side of the nearest thing, or else to the origin.
double viewing_distance(const Outlook& outlook) {
  const glm::dvec3& eye = outlook.view.eye.position;
  double nearest = HUGE_VAL;
  for (const world::Entity& entity : outlook.world.entities) {
    if (entity.shown() && entity.label != unlabelled)
      nearest = std::min(nearest, glm::distance(eye, entity.pose.position) + entity.radius);
  }
  return std::isfinite(nearest) ? nearest : glm::distance(eye, outlook.studio->pose.position);
}

/// `eye` is along the level axes. Unless a spacing is given, finer lines fade in as the eye comes nearer.
void lay_grid(BackdropConstants& constants, const Outlook& outlook, const glm::dvec2& eye) {
  constexpr double minor = 0.16;
  constexpr double major = 0.42;
  const double distance = std::max({viewing_distance(outlook), double{std::abs(constants.height)}, 1e-4});
  const double decades = std::log10(distance / 12);
  const double coarser = glm::smoothstep(0.6, 1.0, glm::fract(decades));
  double spacing = std::pow(10, std::floor(decades));
  constants.strengths = {minor * (1 - coarser), glm::mix(major, minor, coarser), major};
  double reach = 9 * distance;
  if (const std::optional<double>& given = outlook.studio->grid) {
    constants.strengths = *given > 0 ? glm::vec3(1.5 * minor, major, major) : glm::vec3(0);
    spacing = std::max(*given, 1e-9);
    reach = std::max(reach, 30 * spacing);
  }
  constants.spacing = static_cast<float>(spacing);
  constants.grid_reach = static_cast<float>(reach);
  constants.eye_on_grid = eye / spacing - 100.0 * glm::round(eye / spacing / 100.0);
}

BackdropConstants backdrop_constants(const PassContext& context) {
  const Outlook& outlook = context.outlook;
  const world::LocalFrame& frame = *outlook.studio;
  const glm::dmat3 axes = level_axes(frame);
  const glm::dvec3 eye = (outlook.view.eye.position - frame.pose.position) * axes;
  const auto& [left, right, bottom, top] = outlook.view.frustum;
  const glm::dmat3 eye_from_clip({0, (right - left) / 2, 0}, {0, 0, (top - bottom) / 2},
                                 {1, (left + right) / 2, -(top + bottom) / 2});
  const double height = eye.z - frame.floor;
  BackdropConstants constants{
      .way_from_clip = glm::dmat3x4(glm::mat3_cast(outlook.view.eye.parent_from_body) * eye_from_clip),
      .across = axes[0],
      .height = static_cast<float>(std::copysign(std::max(std::abs(height), 1e-6), height)),
      .background = frame.background.value_or(glm::vec3(-1)),
      .shade = frame.illuminance > 0 ? 0.5F : 0,
      .shadow_windows = windows_over(context.shadow_windows, glm::dvec3(0), glm::dmat3(1e12))};
  lay_grid(constants, outlook, eye);
  return constants;
}

}  // namespace

BackdropPass::BackdropPass(const Stage& stage)
    : lines_(stage, backdrop_spec(true), feature::studio),
      whole_(stage, backdrop_spec(false),
             feature::studio | feature::entity_shadows | feature::sky_box | feature::lamps) {}

void BackdropPass::draw(const PassContext& context, std::span<const EntityInView> entities) {
  const BackdropConstants constants = backdrop_constants(context);
  const auto draw_with = [&](ScenePipeline& pipeline, Features features) {
    pipeline.use(context, vk::CullModeFlagBits::eNone, features);
    context.commands.push(constants);
    context.commands->draw(3, 1, 0, 0);
  };
  const glm::dvec3 to_floor = level_axes(*context.outlook.studio)[2] * (constants.height > 0 ? -1.0 : 1.0);
  const auto may_lie_beyond = [&](const EntityInView& seen) {
    const glm::dvec3 offset = seen.entity->pose.position - context.outlook.view.eye.position;
    return glm::dot(offset, to_floor) + seen.entity->radius > std::abs(constants.height);
  };
  if (constants.strengths.z > 0 && std::ranges::any_of(entities, may_lie_beyond)) draw_with(lines_, 0);
  const Box everywhere{glm::dvec3(0), glm::dmat3(1), glm::dvec3(1e12)};
  draw_with(whole_, context.lamps->features_for(everywhere) |
                        (constants.shadow_windows != 0 ? feature::entity_shadows : 0));
}

}  // namespace earthrise::render
