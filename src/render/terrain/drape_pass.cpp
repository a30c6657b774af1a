#include "render/terrain/drape_pass.h"

#include "render/texture.h"

namespace earthrise::render {
namespace {
namespace draping {

const auto vertex_shader = std::to_array<uint32_t>(
#include "drape.vert.spv"
);
const auto fragment_shader = std::to_array<uint32_t>(
#include "drape.frag.spv"
);

/// A point's up direction is taken as that of the ellipsoid of its own size, which misplaces it by 0.3% of
/// its height at most.
struct Placing {
  glm::mat4 place_from_turn;
  glm::vec3 up_at_eye;
  float per_radius;
  glm::vec4 stretch;
};

gpu::PipelineSpec blended(gpu::PipelineSpec tiles) {
  tiles.vertex_shader = vertex_shader;
  tiles.fragment_shader = fragment_shader;
  tiles.writes_depth = false;
  tiles.blend = gpu::Blend::over;
  return tiles;
}

}  // namespace draping
}  // namespace

DrapePass::DrapePass(const Stage& stage, gpu::Commands& commands, std::shared_ptr<const world::Drape> drape,
                     gpu::PipelineSpec tiles)
    : stage_(stage),
      drape_(std::move(drape)),
      pipeline_(stage, draping::blended(std::move(tiles))),
      colours_(upload_texture(stage.device, commands, drape_->colours, vk::Format::eR8G8B8A8Srgb)),
      overlay_(stage.device, picture_format) {}

void DrapePass::use(const PassContext& context, vk::Sampler clamping) {
  const glm::dvec3 stretch(1, 1, std::pow(stage_.body.equatorial_radius / stage_.body.polar_radius, 2));
  const glm::dvec3 eye = context.outlook.view.eye.position * stretch;
  glm::dmat4 place_from_turn(drape_->place_from_up);
  place_from_turn[3] = {drape_->place_from_up * glm::normalize(eye), 1};
  const draping::Placing placing{
      place_from_turn, glm::normalize(eye), static_cast<float>(1 / glm::length(eye)), {stretch, 0}};
  pipeline_.use(context, vk::CullModeFlagBits::eBack);
  const gpu::Texture colours{colours_.layer().view, clamping};
  context.commands.bind_textures(first_own_binding, {&colours, 1});
  context.commands.bind_storage(std::array{context.commands.stage(std::as_bytes(std::span(&placing, 1)))},
                                first_own_storage);
}

void DrapePass::draw_legend(gpu::Commands& commands, const gpu::Layer& picture) {
  constexpr std::array<uint8_t, 4> tint{255, 255, 255, 240};
  const media::Image& legend = drape_->legend;
  if (legend.rgba.empty()) return;
  const glm::vec2 room(picture.size.width, picture.size.height);
  const glm::vec2 size = glm::vec2(legend.width, legend.height) *
                         std::min(1.0F, 0.6F * room.x / static_cast<float>(legend.width));
  const glm::vec2 low(8, room.y - 8 - size.y);
  const glm::vec2 high = low + size;
  const media::DrawList list{{drape_, &legend},
                             {{low.x, low.y, 0, 0, tint},
                              {high.x, low.y, 1, 0, tint},
                              {low.x, high.y, 0, 1, tint},
                              {high.x, high.y, 1, 1, tint}},
                             {0, 1, 2, 2, 1, 3},
                             {{0, 6, {0, 0, static_cast<int>(room.x), static_cast<int>(room.y)}}}};
  commands.barrier(picture, gpu::Use::copy_from, gpu::Use::colour_target);
  overlay_.draw(commands, picture, list);
  commands.barrier(picture, gpu::Use::colour_target, gpu::Use::copy_from);
}

}  // namespace earthrise::render
