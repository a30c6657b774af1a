#include "render/models/entity_air.h"

namespace earthrise::render {
namespace {

const auto entity_air_vertex_shader = std::to_array<uint32_t>(
#include "screen.vert.spv"
);
const auto entity_air_fragment_shader = std::to_array<uint32_t>(
#include "entity_air.frag.spv"
);

/// The twin of that in entity_air.glsl.
constexpr uint32_t entities_in_row = 256;

}  // namespace

EntityAir::EntityAir(const Stage& stage, const gpu::Commands& setup)
    : capacity_(stage.quality.air_per_pixel ? 0 : entities_in_row * entities_in_row),
      pipeline_(stage,
                {.vertex_shader = entity_air_vertex_shader, .fragment_shader = entity_air_fragment_shader},
                feature::fill_light, Output::table),
      table_(stage.device,
             {.size = {entities_in_row, capacity_ > 0 ? entities_in_row : 1},
              .format = table_format,
              .usage = vk::ImageUsageFlagBits::eColorAttachment | vk::ImageUsageFlagBits::eSampled}),
      sampler_(gpu::make_flat_sampler(stage.device, vk::Filter::eNearest)) {
  setup.barrier(table_.layer(), gpu::Use::nothing, gpu::Use::sampled);
}

uint32_t EntityAir::place_of(std::span<const EntityInView> entities, size_t n) const {
  // Across such an entity, the share of light that the air lets through changes by under 1% of the whole.
  constexpr double widest = 0.025;
  constexpr double largest_radius = 100;
  const double radius = entities[n].entity->radius;
  return n < capacity_ && radius < std::min(largest_radius, widest * entities[n].distance) ? n + 1 : 0;
}

void EntityAir::fill(const PassContext& context, std::span<const EntityInView> entities) {
  size_t count = entities.size();
  while (count > 0 && place_of(entities, count - 1) == 0) --count;
  if (count == 0) return;
  gpu::Layer used = table_.layer();
  used.size.height = (count + entities_in_row - 1) / entities_in_row;
  std::vector<glm::vec4> offsets(size_t{used.size.height} * entities_in_row);
  for (size_t n = 0; n < count; ++n)
    offsets[n] = {entities[n].entity->pose.position - context.outlook.view.eye.position, 0};

  gpu::Commands& commands = context.commands;
  const gpu::Slice staged = commands.stage(gpu::bytes_of(offsets));
  commands.barrier(used, gpu::Use::sampled, gpu::Use::colour_target, gpu::Contents::discard);
  commands.begin_drawing({.colour = used});
  pipeline_.use(context, vk::CullModeFlagBits::eNone);
  commands.bind_storage({&staged, 1}, first_own_storage);
  commands->draw(3, 1, 0, 0);
  commands->endRendering();
  commands.barrier(used, gpu::Use::colour_target, gpu::Use::sampled);
}

}  // namespace earthrise::render
