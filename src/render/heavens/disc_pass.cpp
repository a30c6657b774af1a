#include "render/heavens/disc_pass.h"

#include "core/futures.h"
#include "render/heavens/adding_light.h"
#include "render/heavens/discs.h"
#include "render/heavens/globe_maps.h"

namespace earthrise::render {
namespace {

const auto disc_vertex_shader = std::to_array<uint32_t>(
#include "disc.vert.spv"
);
const auto sun_fragment_shader = std::to_array<uint32_t>(
#include "sun.frag.spv"
);
const auto moon_fragment_shader = std::to_array<uint32_t>(
#include "moon.frag.spv"
);
const auto earth_fragment_shader = std::to_array<uint32_t>(
#include "earth.frag.spv"
);
const auto glare_vertex_shader = std::to_array<uint32_t>(
#include "glare.vert.spv"
);
const auto glare_fragment_shader = std::to_array<uint32_t>(
#include "glare.frag.spv"
);

StagedImage staged_globe_map(const gpu::Device& device, media::Image map) {
  return {device, std::array{mipmaps_of(std::move(map))}};
}

template <class Constants>
void draw_square(const PassContext& context, ScenePipeline& pipeline, const Constants& constants) {
  pipeline.use(context, vk::CullModeFlagBits::eNone);
  context.commands.push(constants);
  context.commands->draw(6, 1, 0, 0);
}

void draw_glare(const PassContext& context, ScenePipeline& pipeline, const sky::Luminary& source,
                const Glare& glare) {
  constexpr float faintest = 2e-4F;
  if (glare.radiance.g * glare.in_sight > faintest &&
      may_be_seen(context.outlook, source, std::atan(glare.reach)))
    draw_square(context, pipeline, glare);
}

}  // namespace

DiscPass::DiscPass(const Stage& stage, gpu::Commands& setup, Log& log)
    : stage_(stage),
      log_(log),
      companion_(stage.body.kind == BodyKind::earth ? BodyKind::moon : BodyKind::earth),
      sun_(stage, adding_light(stage, {disc_vertex_shader, sun_fragment_shader}), feature::fill_light),
      globe_(stage,
             adding_light(stage, {disc_vertex_shader, companion_ == BodyKind::moon
                                                          ? std::span<const uint32_t>(moon_fragment_shader)
                                                          : earth_fragment_shader}),
             feature::fill_light),
      glare_(stage, adding_light(stage, {glare_vertex_shader, glare_fragment_shader}),
             feature::fill_light | feature::sky_box),
      sampler_(gpu::make_sampler(stage.device, vk::SamplerAddressMode::eRepeat)),
      map_(staged_globe_map(stage.device, plain_globe_map(companion_)).upload(setup)) {}

void DiscPass::prepare(gpu::Commands& commands, const Outlook& outlook, bool wait) {
  const sky::Luminary& companion = outlook.daylight.companion;
  if (!map_started_ && (wait ? may_be_seen(outlook, companion, 0) : may_be_risen(outlook, companion))) {
    map_started_ = true;
    next_map_ = std::async(std::launch::async, [this] {
      return staged_globe_map(stage_.device, load_globe_map(companion_, log_));
    });
  }
  if (may_take(next_map_, wait)) map_ = next_map_.get().upload(commands);
  commands.keep_alive(map_);
}

void DiscPass::draw(const PassContext& context) {
  const Outlook& outlook = context.outlook;
  const sky::Luminary& companion = outlook.daylight.companion;
  const Disc sun = sun_disc(outlook, is_picture());
  if (may_be_seen(outlook, outlook.daylight.sun, sun.reach * sun.tan_radius)) draw_square(context, sun_, sun);
  if (may_be_seen(outlook, companion, 0.01 * companion.radius)) {
    globe_.use(context, vk::CullModeFlagBits::eNone);
    context.commands.bind_textures(first_own_binding, std::array{gpu::Texture{map_->whole(), *sampler_}});
    context.commands.push(companion_disc(outlook, is_picture(), map_->spec().size.width));
    context.commands->draw(6, 1, 0, 0);
  }
  if (is_picture()) draw_glare(context, glare_, companion, companion_glare(outlook));
}

void DiscPass::draw_sun_glare(const PassContext& context) {
  if (is_picture()) draw_glare(context, glare_, context.outlook.daylight.sun, sun_glare(context.outlook));
}

}  // namespace earthrise::render
