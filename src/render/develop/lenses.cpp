#include "render/develop/lenses.h"

#include "render/target_images.h"

namespace earthrise::render {
namespace {
namespace warping {

const auto corner_shader = std::to_array<uint32_t>(
#include "screen.vert.spv"
);
const auto picture_shader = std::to_array<uint32_t>(
#include "warp.frag.spv"
);
const auto survey_shader = std::to_array<uint32_t>(
#include "warp_survey.frag.spv"
);

/// The twin of the block in warp.glsl.
struct WarpConstants {
  glm::ivec2 cells;
  glm::vec2 cells_per_pixel;
  uint32_t is_encoded;
};

gpu::PipelineSpec spec_for(std::span<const uint32_t> shader, vk::Format format) {
  return {.vertex_shader = corner_shader,
          .fragment_shader = shader,
          .attachments = {format, false},
          .uniforms = false,
          .textures = 1,
          .storage_buffers = 1,
          .push_constant_bytes = sizeof(WarpConstants)};
}

bool have_one_lens(const optics::View& a, const optics::View& b) {
  return a.frustum == b.frustum && a.width == b.width && a.height == b.height && a.distortion == b.distortion;
}

}  // namespace warping
}  // namespace

Lenses::Tools::Tools(const Stage& stage)
    : picture(stage.device, warping::spec_for(warping::picture_shader, stage.quality.film == Film::radiance
                                                                           ? stage.attachments().colour
                                                                           : picture_format)),
      survey(stage.device, warping::spec_for(warping::survey_shader, survey_attachments.colour)),
      sampler(gpu::make_flat_sampler(stage.device, vk::Filter::eNearest)) {}

Lenses::Lenses(std::shared_ptr<gpu::Device> device, const Stage& stage, bool live)
    : device_(std::move(device)), stage_(stage), oversampling_(live ? 1 : 2) {}

std::vector<ViewRequest> Lenses::straighten(std::span<const ViewRequest> wanted) {
  std::erase_if(fitted_, [&](const auto& each) {
    return each.first >= wanted.size() || !warping::have_one_lens(each.second.view, wanted[each.first].view);
  });
  std::vector<ViewRequest> requests(wanted.begin(), wanted.end());
  for (size_t n = 0; n < requests.size(); ++n) {
    optics::View& view = requests[n].view;
    if (view.distortion.is_none()) continue;
    if (!fitted_.contains(n))
      fitted_.emplace(n, Fitted{view, optics::warp_of(view, oversampling_), Target(device_)});
    Fitted& fitted = fitted_.at(n);
    fitted.warp.pinhole.eye = view.eye;
    view = fitted.warp.pinhole;
    if (requests[n].target != nullptr) requests[n].target = &fitted.target;
  }
  return requests;
}

void Lenses::bend(gpu::Commands& commands, size_t n, const ViewRequest& wanted) {
  using gpu::Use;
  if (wanted.view.distortion.is_none()) return;
  if (!tools_) tools_.emplace(stage_);
  const Fitted& fitted = fitted_.at(n);
  const std::array lattice{commands.stage(gpu::bytes_of(fitted.warp.places))};
  const warping::WarpConstants constants{
      fitted.warp.cells, glm::vec2(fitted.warp.cells) / glm::vec2(wanted.view.width, wanted.view.height),
      stage_.quality.film == Film::radiance ? 0U : 1U};
  const auto draw = [&](const gpu::Pipeline& pipeline, const gpu::Layer& from, const gpu::Layer& to) {
    commands.barrier(from, Use::copy_from, Use::sampled);
    commands.barrier(to, Use::copy_from, Use::colour_target, gpu::Contents::discard);
    commands.begin_drawing({to});
    commands.use(pipeline, vk::CullModeFlagBits::eNone);
    commands.bind_textures(1, std::array{gpu::Texture{from.view, *tools_->sampler}});
    commands.bind_storage(lattice);
    commands.push(constants);
    commands->draw(3, 1, 0, 0);
    commands->endRendering();
    commands.barrier(from, Use::sampled, Use::copy_from);
    commands.barrier(to, Use::colour_target, Use::copy_from);
  };
  const Target::Images& straight = *fitted.target.images();
  Target::Images& bent = *wanted.target->images();
  commands.keep_alive(wanted.target->images());
  bent.exposure = straight.exposure;
  draw(tools_->picture, straight.picture.layer(), bent.picture.layer());
  if (wanted.survey) draw(tools_->survey, straight.survey.layer(), bent.survey.layer());
}

}  // namespace earthrise::render
