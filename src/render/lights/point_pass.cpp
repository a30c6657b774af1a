#include "render/lights/point_pass.h"

#include <algorithm>

namespace earthrise::render {
namespace {

const auto point_vertex_shader = std::to_array<uint32_t>(
#include "point.vert.spv"
);
const auto point_multisampled_vertex_shader = std::to_array<uint32_t>(
#include "point_multisampled.vert.spv"
);
const auto point_fragment_shader = std::to_array<uint32_t>(
#include "point.frag.spv"
);

/// The twin of the block in point.glsl, which explains it.
struct PointConstants {
  float gain;
  float veil;
  float glare_ceiling;
  float glare_slope;
  float glare_knee;
  float widest_glare;
  float mesh_pixels;
  uint32_t measuring;
};

/// Pixel angles beyond the lamp's edge.
constexpr double widest_glare = 48;
/// The most points whose buffer every device can bind.
constexpr size_t points_per_draw = size_t{1} << 20;

PointConstants point_constants(const Stage& stage, const Outlook& outlook) {
  const bool measuring = stage.quality.film == Film::radiance;
  // The faintest light that an eye sees grows more slowly than the luminance that it is adapted to: from
  // this at night to some 1e-4 lux at noon. A pixel is too coarse to show that by day without help.
  const double threshold_lux = 5e-7 * std::pow(outlook.exposure, -0.55);
  const double threshold = threshold_lux * outlook.exposure / std::pow(optics::pixel_angle(outlook.view), 2);
  constexpr double just_visible = 0.3;
  const double daylight = 1 - glm::smoothstep(-4.0, -0.5, std::log10(outlook.exposure));
  return {.gain = measuring ? 1 : static_cast<float>(std::max(just_visible / threshold, 1.0)),
          .veil = static_cast<float>(0.006 * std::pow(40, daylight)),
          .glare_ceiling = static_cast<float>(glm::mix(0.45, 1.0, daylight)),
          .glare_slope = static_cast<float>(5e-4 * std::pow(30, daylight)),
          .glare_knee = static_cast<float>(3e4 * std::pow(1e-2, daylight)),
          .widest_glare = widest_glare,
          .mesh_pixels = static_cast<float>(stage.quality.terrain.mesh_pixels),
          .measuring = measuring ? 1U : 0U};
}

/// Away from the eye's axis, an angle spans more pixels.
double margin_for_glare(const optics::View& view) {
  const auto& [left, right, bottom, top] = view.frustum;
  const glm::dvec2 corner(std::max(-left, right), std::max(-bottom, top));
  return widest_glare * (1 + glm::dot(corner, corner));
}

/// Those whose glare may show beyond their core: in haze that could make a halo, all.
std::vector<SeenPoint> glaring(std::span<const SeenPoint> points, const Outlook& outlook,
                               const PointConstants& constants) {
  constexpr float thinnest_fog = 0.45F;
  constexpr float least_reach_cubed = 3.3F;
  const auto pixel_angle = static_cast<float>(optics::pixel_angle(outlook.view));
  const float slope = constants.glare_slope * constants.gain * static_cast<float>(outlook.exposure);
  const bool foggy = outlook.atmosphere.haze().g > thinnest_fog || outlook.weather.has_veil();
  std::vector<SeenPoint> some;
  std::ranges::copy_if(points, std::back_inserter(some), [&](const SeenPoint& point) {
    const float pixel = point.range * pixel_angle;
    const float peak = std::max({point.candela.r, point.candela.g, point.candela.b});
    const float radius = std::max(point.size / (2 * pixel), 0.8F);
    return foggy || slope * peak * radius > least_reach_cubed * constants.veil * pixel * pixel;
  });
  return some;
}

gpu::PipelineSpec sprites(const Quality& quality, bool glare) {
  using Words = std::span<const uint32_t>;
  return {.vertex_shader =
              quality.samples > 1 ? Words(point_multisampled_vertex_shader) : Words(point_vertex_shader),
          .fragment_shader = point_fragment_shader,
          .constants = {glare ? 1 : 0},
          .blend = gpu::Blend::over_premultiplied};
}

/// One triangle each, and no instances, which cost a software driver a whole draw apiece.
void draw_sprites(gpu::Commands& commands, std::span<const SeenPoint> points) {
  for (size_t first = 0; first < points.size(); first += points_per_draw) {
    const auto some = points.subspan(first, std::min(points.size() - first, points_per_draw));
    const gpu::Slice staged = commands.stage(std::as_bytes(some));
    commands.bind_storage({&staged, 1});
    commands->draw(3 * some.size(), 1, 0, 0);
  }
}

}  // namespace

PointPass::PointPass(const Stage& stage)
    : stage_(stage),
      glare_(stage, sprites(stage.quality, true), 0, Output::developed),
      cores_(stage, sprites(stage.quality, false), 0, Output::developed),
      sampler_(gpu::make_flat_sampler(stage.device, vk::Filter::eNearest)) {}

void PointPass::draw(const PassContext& context, const Target::Images& images, const Framing& framing,
                     std::optional<uint32_t> hidden_entity) {
  const Outlook& outlook = context.outlook;
  const std::vector<SeenPoint> points =
      gather_points(outlook.world, outlook.view, outlook.now, margin_for_glare(outlook.view), hidden_entity);
  if (points.empty()) return;

  using gpu::Use;
  gpu::Commands& commands = context.commands;
  commands.barrier(images.depth.layer(), Use::depth_target, Use::sampled);
  commands.barrier(images.picture.layer(), Use::copy_from, Use::colour_target);
  commands.begin_drawing({.colour = images.picture.layer(), .contents = gpu::Contents::keep});
  const glm::vec4 film(-framing.corner, framing.film.width, framing.film.height);
  commands->setViewport(0, vk::Viewport{film.x, film.y, film.z, film.w, 0, 1});
  const gpu::Texture depths{images.depth.layer().view, *sampler_};
  const PointConstants constants = point_constants(stage_, outlook);
  const auto draw_with = [&](ScenePipeline& pipeline, std::span<const SeenPoint> some) {
    pipeline.use(context, vk::CullModeFlagBits::eNone);
    commands.bind_textures(first_own_binding, {&depths, 1});
    commands.push(constants);
    draw_sprites(commands, some);
  };
  if (constants.measuring == 0) draw_with(glare_, glaring(points, outlook, constants));
  draw_with(cores_, points);
  commands->endRendering();
  commands.barrier(images.picture.layer(), Use::colour_target, Use::copy_from);
  commands.barrier(images.depth.layer(), Use::sampled, Use::depth_target);
}

}  // namespace earthrise::render
