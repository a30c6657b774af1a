#include "render/sprites/sprite_pass.h"

#include "render/quads.h"
#include "render/sprites/sources.h"
#include "render/texture.h"

namespace earthrise::render {
namespace {

const auto sprite_vertex_shader = std::to_array<uint32_t>(
#include "sprite.vert.spv"
);
const auto sprite_fragment_shader = std::to_array<uint32_t>(
#include "sprite.frag.spv"
);

ScenePipeline sprite_pipeline(const Stage& stage, bool has_picture) {
  return {stage,
          {.vertex_shader = sprite_vertex_shader,
           .fragment_shader = sprite_fragment_shader,
           .constants = {stage.quality.film == Film::radiance ? 1 : 0, has_picture ? 1 : 0},
           .writes_depth = false,
           .blend = gpu::Blend::over_premultiplied},
          feature::fill_light | feature::studio};
}

glm::dvec3 eye_velocity(const world::Snapshot& world, const ViewRequest& request) {
  return request.hidden_entity && *request.hidden_entity < world.entities.size()
             ? world.entities[*request.hidden_entity].velocity
             : request.velocity;
}

}  // namespace

SpritePass::SpritePass(const Stage& stage)
    : stage_(stage),
      plain_(sprite_pipeline(stage, false)),
      pictured_(sprite_pipeline(stage, true)),
      sampler_(gpu::make_sampler(stage.device, vk::SamplerAddressMode::eClampToEdge)) {}

void SpritePass::prepare(gpu::Commands& commands, const world::Snapshot& world) {
  std::map<const media::Image*, Picture> used;
  for (const world::Entity& entity : world.entities) {
    if (!entity.effects) continue;
    for (const features::Emitter& emitter : entity.effects->emitters) {
      const media::Image* image = emitter.texture.get();
      if (image == nullptr) continue;
      if (!pictures_.contains(image))
        pictures_[image] = {emitter.texture, std::make_shared<gpu::Image>(upload_with_mipmaps(
                                                 stage_.device, commands, *image, Texels::colours))};
      commands.keep_alive((used[image] = pictures_[image]).stored);
    }
  }
  pictures_ = std::move(used);
}

size_t SpritePass::draw(const PassContext& context, const ViewRequest& request) {
  const Outlook& outlook = context.outlook;
  Sprites sprites(outlook);
  add_particles(sprites);
  if (stage_.has_air()) {
    add_falls(sprites, eye_velocity(outlook.world, request), stage_.quality.drops);
    add_bolt(sprites);
    add_shafts(sprites);
    if (stage_.quality.film != Film::radiance) add_reflections(sprites, request.hidden_entity);
  } else if (outlook.studio == nullptr) {
    add_blown_regolith(sprites);
  }
  std::vector<Sprite>& all = sprites.all();
  std::ranges::stable_sort(all, std::greater(),
                           [](const Sprite& it) { return glm::dot(it.offset, it.offset); });

  for (auto first = all.begin(); first != all.end();) {
    const media::Image* picture = first->picture;
    const auto end = std::find_if(first, all.end(), [&](const Sprite& it) { return it.picture != picture; });
    (picture != nullptr ? pictured_ : plain_).use(context, vk::CullModeFlagBits::eNone);
    const gpu::Texture texture = picture != nullptr
                                     ? gpu::Texture{pictures_.at(picture).stored->layer().view, *sampler_}
                                     : context.textures.front();
    context.commands.bind_textures(first_own_binding, {&texture, 1});
    draw_quads<Sprite>(context.commands, {first, end});
    first = end;
  }
  return 2 * all.size();
}

}  // namespace earthrise::render
