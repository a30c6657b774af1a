#include "render/models/speck_pass.h"

namespace earthrise::render {
namespace {

const auto speck_vertex_shader = std::to_array<uint32_t>(
#include "speck.vert.spv"
);
const auto speck_fragment_shader = std::to_array<uint32_t>(
#include "speck.frag.spv"
);

/// The twin of the struct in speck.vert.
struct Speck {
  glm::vec3 offset;
  float clearance;
  glm::vec4 albedo_and_share;
};

/// Of a pixel. Less would not change its value.
constexpr float faintest_speck = 0.002F;

}  // namespace

SpeckPass::SpeckPass(const Stage& stage)
    : pipeline_(stage,
                {.vertex_shader = speck_vertex_shader,
                 .fragment_shader = speck_fragment_shader,
                 .writes_depth = false,
                 .blend = gpu::Blend::over_premultiplied},
                feature::fill_light | feature::studio) {}

void SpeckPass::draw(const PassContext& context, Figures& figures, std::span<const EntityInView> entities) {
  const optics::View& view = context.outlook.view;
  const glm::dvec3 up = up_at(context.outlook.place.where);
  std::vector<Speck> specks;
  for (const auto& [entity, distance, clearance, order] : entities) {
    const std::optional<glm::vec4>& speck = figures.of(*entity).speck;
    if (!speck || speck->a < faintest_speck) continue;
    const glm::dvec3 offset = entity->pose.position - view.eye.position;
    // It is drawn at its near side, so that the ground under it hides less of it.
    specks.push_back({offset * (1 - entity->radius / distance),
                      clearance.x + clearance.y * static_cast<float>(glm::dot(offset, up)), *speck});
  }
  if (specks.empty()) return;
  gpu::Commands& commands = context.commands;
  pipeline_.use(context, vk::CullModeFlagBits::eNone);
  const gpu::Slice staged = commands.stage(gpu::bytes_of(specks));
  commands.bind_storage({&staged, 1}, first_own_storage);
  commands.push(2.0F / glm::vec2(view.width, view.height));
  commands->draw(3 * specks.size(), 1, 0, 0);
}

}  // namespace earthrise::render
