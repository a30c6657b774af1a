#include "render/weather/veil_pass.h"

#include <algorithm>

#include "core/futures.h"
#include "render/texture.h"
#include "render/weather/noise_volume.h"
#include "render/weather/veil_grid.h"
#include "terrain/cube.h"

namespace earthrise::render {
namespace {
namespace veiling {

const auto vertex_shader = std::to_array<uint32_t>(
#include "screen.vert.spv"
);
const auto fragment_shader = std::to_array<uint32_t>(
#include "veil.frag.spv"
);

/// The twins of the blocks in veil.frag and dust.glsl.
struct Rays {
  glm::mat3x4 direction_from_texel;
  int32_t dust_count;
};

struct Dust {
  glm::mat3x4 own_from_offset;
  glm::vec3 albedo;
  float extinction;
  glm::vec2 lean;
  float growth;
  float phase;
};

Dust dust_for(const DustCloud& cloud, const Outlook& outlook) {
  constexpr double thickest = 19;
  constexpr double seconds_for_each_metre = 0.13;
  const glm::dmat3 axes = terrain::tangent_frame({0.36, 0.48, 0.8}, cloud.up) / cloud.diameter;
  const glm::dvec3 offset = cloud.centre - outlook.view.eye.position;
  const glm::dvec3 eye = -offset * axes;
  // It is drawn before all layers, so it must fade in them by itself.
  const double unveiled =
      std::exp(-glm::length(offset) * outlook.weather.extinction_at(outlook.weather.eye_height));
  return {
      glm::dmat3x4({axes[0], eye.x}, {axes[1], eye.y}, {axes[2], eye.z}),
      cloud.albedo,
      static_cast<float>(thickest * cloud.yield * cloud.growth * unveiled * unveiled),
      glm::dvec2(cloud.lean * axes),
      static_cast<float>(cloud.growth),
      static_cast<float>(glm::fract(to_seconds(outlook.now) / (seconds_for_each_metre * cloud.diameter)))};
}

glm::mat3x4 direction_from_texel(const optics::View& view, const VeilGrid& grid) {
  const auto way = [&](glm::dvec2 texel) {
    const glm::dvec2 pixel = grid.corner + grid.scale * texel;
    return glm::dvec4(view.eye.parent_from_body * glm::dvec3(1, optics::tangents_at(view, pixel.x, pixel.y)),
                      0);
  };
  return glm::dmat3x4(way({1, 0}) - way({0, 0}), way({0, 1}) - way({0, 0}), way({0, 0}));
}

gpu::Image volume_of(const gpu::Device& device, gpu::Commands& commands, const std::vector<uint16_t>& texels,
                     int side) {
  gpu::ImageSpec spec = texture_spec({side, side}, vk::Format::eR16Sfloat, 1);
  spec.depth = side;
  gpu::Image volume(device, spec);
  commands.upload(commands.stage(gpu::bytes_of(texels)), volume.layer(), sizeof(uint16_t));
  return volume;
}

ScenePipeline pipeline_for(const Stage& stage, bool with_dust) {
  return {stage,
          {.vertex_shader = vertex_shader,
           .fragment_shader = fragment_shader,
           .constants = {stage.quality.cloud_steps, with_dust ? 1 : 0}},
          feature::fill_light | feature::studio,
          Output::table};
}

bool needs_noise(const world::Snapshot& world) {
  const features::Weather& weather = world.environment.conditions;
  return !weather.layers.empty() || weather.runway_visual_range || weather.waves ||
         std::ranges::any_of(world.entities, [](const world::Entity& it) { return it.effects != nullptr; });
}

}  // namespace veiling
}  // namespace

VeilPass::VeilPass(const Stage& stage, gpu::Commands& setup)
    : stage_(stage),
      clean_(veiling::pipeline_for(stage, false)),
      dusty_(veiling::pipeline_for(stage, true)),
      repeating_(gpu::make_flat_sampler(stage.device, vk::Filter::eLinear, vk::SamplerAddressMode::eRepeat)),
      nearest_(gpu::make_flat_sampler(stage.device, vk::Filter::eNearest)),
      blank_(stage.device, texture_spec({2, 2}, table_format, 1)),
      noise_(veiling::volume_of(stage.device, setup, std::vector<uint16_t>(8), 2)) {
  setup.upload(setup.stage(gpu::bytes_of(std::vector<glm::uvec4>(4))), blank_.layer(), sizeof(glm::uvec4));
}

void VeilPass::prepare(gpu::Commands& commands, const world::Snapshot& world, bool wait) {
  if (!has_asked_ && veiling::needs_noise(world)) {
    has_asked_ = true;
    coming_ = std::async(std::launch::async, noise_volume);
  }
  if (!may_take(coming_, wait)) return;
  commands.keep_alive(std::make_shared<gpu::Image>(std::move(noise_)));
  noise_ = veiling::volume_of(stage_.device, commands, coming_.get(), noise_side);
}

gpu::Texture VeilPass::draw(const PassContext& context, Target::Images& images) {
  const Outlook& outlook = context.outlook;
  gpu::Commands& commands = context.commands;
  const VeilGrid grid(outlook.view, stage_.quality.veil_pixels);
  gpu::ImageSpec spec = texture_spec(grid.size, table_format, 1);
  spec.usage = vk::ImageUsageFlagBits::eColorAttachment | vk::ImageUsageFlagBits::eSampled;
  if (!images.veil || images.veil->spec().size != spec.size)
    images.veil = std::make_shared<gpu::Image>(stage_.device, spec);
  commands.keep_alive(images.veil);

  std::vector<veiling::Dust> dusts;
  dusts.reserve(most_dust_clouds);
  for (const DustCloud& cloud : outlook.weather.dust) dusts.push_back(veiling::dust_for(cloud, outlook));
  const veiling::Rays rays{veiling::direction_from_texel(outlook.view, grid),
                           static_cast<int32_t>(dusts.size())};
  dusts.resize(most_dust_clouds);

  const gpu::Layer layer = images.veil->layer();
  commands.barrier(layer, gpu::Use::sampled, gpu::Use::colour_target, gpu::Contents::discard);
  commands.begin_drawing({.colour = layer});
  (rays.dust_count > 0 ? dusty_ : clean_).use(context, vk::CullModeFlagBits::eNone);
  commands.bind_storage(std::array{commands.stage(gpu::bytes_of(dusts))}, first_own_storage);
  commands.push(rays);
  commands->draw(3, 1, 0, 0);
  commands->endRendering();
  commands.barrier(layer, gpu::Use::colour_target, gpu::Use::sampled);
  return {layer.view, *nearest_};
}

}  // namespace earthrise::render
