#include "render/heavens/sky_box_pass.h"

#include "core/futures.h"

namespace earthrise::render {
namespace {

const auto sky_box_vertex_shader = std::to_array<uint32_t>(
#include "sky_box.vert.spv"
);
const auto sky_box_fragment_shader = std::to_array<uint32_t>(
#include "sky_box.frag.spv"
);

/// The twin of the blocks in sky_box.vert and sky_box.frag.
struct SkyBoxConstants {
  /// From the picture's coordinates, -1 to 1, to a way along the planet's axes.
  glm::mat4 way_from_clip;
  float brightest;
};

glm::dmat4 way_from_clip(const optics::View& view) {
  const auto& [left, right, bottom, top] = view.frustum;
  const glm::dmat4 eye_from_clip({0, (right - left) / 2, 0, 0}, {0, 0, (top - bottom) / 2, 0}, glm::dvec4(0),
                                 {1, (left + right) / 2, -(top + bottom) / 2, 0});
  return glm::mat4_cast(view.eye.parent_from_body) * eye_from_clip;
}

}  // namespace

SkyBoxPass::SkyBoxPass(const Stage& stage, gpu::Commands& setup)
    : device_(stage.device),
      brightest_(stage.quality.film == Film::radiance ? std::numeric_limits<float>::max()
                 : stage.is_linear()                  ? 3e4F
                                                      : 1),
      pipeline_(stage, {.vertex_shader = sky_box_vertex_shader,
                        .fragment_shader = sky_box_fragment_shader,
                        .writes_depth = false,
                        .blend = gpu::Blend::over_premultiplied}),
      sampler_(gpu::make_sampler(device_, vk::SamplerAddressMode::eClampToEdge)),
      cube_(StagedImage(device_, sky_cube_of({})).upload(setup)) {}

void SkyBoxPass::update(gpu::Commands& commands, const SkyFaces& faces, bool wait) {
  if (faces != started_ && (wait || !next_.valid())) {
    started_ = faces;
    next_ = std::async(std::launch::async,
                       [&device = device_, faces] { return StagedImage(device, sky_cube_of(faces)); });
  }
  if (may_take(next_, wait)) {
    cube_ = next_.get().upload(commands);
    shown_ = started_;
  }
  commands.keep_alive(cube_);
}

void SkyBoxPass::draw(const PassContext& context) {
  if (features() == 0) return;
  pipeline_.use(context, vk::CullModeFlagBits::eNone);
  context.commands.push(SkyBoxConstants{way_from_clip(context.outlook.view), brightest_});
  context.commands->draw(3, 1, 0, 0);
}

}  // namespace earthrise::render
