#include "render/develop/darkroom.h"

#include "core/error.h"

namespace earthrise::render {
namespace {

using gpu::Contents;
using gpu::Use;

const auto screen_shader = std::to_array<uint32_t>(
#include "screen.vert.spv"
);
const auto smooth_shader = std::to_array<uint32_t>(
#include "smooth.frag.spv"
);
const auto gather_shader = std::to_array<uint32_t>(
#include "gather.frag.spv"
);
const auto spread_shader = std::to_array<uint32_t>(
#include "spread.frag.spv"
);
const auto develop_shader = std::to_array<uint32_t>(
#include "develop.frag.spv"
);

constexpr vk::Format glare_format = vk::Format::eR16G16B16A16Sfloat;

/// The twin of the block in framing.glsl.
struct DevelopConstants {
  glm::vec2 corner;
  glm::vec2 principal_point;
};

vk::Extent2D extent_of(glm::ivec2 size) {
  return {static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)};
}

Target::Images images_for(const Stage& stage, const Framing& framing) {
  using Usage = vk::ImageUsageFlagBits;
  const gpu::Device& device = stage.device;
  const Film film = stage.quality.film;
  const auto [format, depth, samples] = stage.attachments();
  const glm::ivec2 size(framing.film.width, framing.film.height);
  const auto filtered = Usage::eColorAttachment | Usage::eSampled;
  Target::Images images;
  images.picture = {device,
                    {extent_of(framing.size), film == Film::radiance ? format : picture_format,
                     filtered | Usage::eTransferSrc | Usage::eTransferDst}};
  images.depth = {
      device,
      {extent_of(size), gpu::depth_format, Usage::eDepthStencilAttachment | Usage::eSampled, 1, 1, samples}};
  if (film == Film::smoothed || stage.quality.samples > 1)
    images.film = {device, {extent_of(size), format, filtered, 1, 1, samples}};
  if (film == Film::linear) {
    images.excess = {device, {extent_of(size / glare_scale), glare_format, filtered}};
    images.glare = {device, images.excess.spec()};
  }
  return images;
}

}  // namespace

Darkroom::Darkroom(const Stage& stage)
    : stage_(stage), sampler_(gpu::make_flat_sampler(stage.device, vk::Filter::eLinear)) {
  const auto add = [&](std::span<const uint32_t> shader, vk::Format format, bool is_plain = false) {
    steps_.emplace_back(stage.device, gpu::PipelineSpec{.vertex_shader = screen_shader,
                                                        .fragment_shader = shader,
                                                        .attachments = {format, false},
                                                        .uniforms = false,
                                                        .textures = 2,
                                                        .push_constant_bytes = sizeof(DevelopConstants),
                                                        .constants = {is_plain ? 1 : 0}});
  };
  if (stage.quality.film == Film::smoothed) add(smooth_shader, picture_format);
  if (stage.quality.film != Film::linear) return;
  add(gather_shader, glare_format);
  add(spread_shader, glare_format);
  add(develop_shader, picture_format);
  add(develop_shader, picture_format, true);
}

void Darkroom::fit(Target& target, const Framing& framing, bool survey) const {
  const vk::Extent2D size = extent_of({framing.film.width, framing.film.height});
  const vk::PhysicalDeviceLimits& limits = stage_.device.properties().limits;
  if (size.width > limits.maxFramebufferWidth || size.height > limits.maxFramebufferHeight) {
    throw InputError("this graphics device draws at most {}x{} pixels, not {}x{}. Give a smaller --size.",
                     limits.maxFramebufferWidth - (size.width - framing.size.x),
                     limits.maxFramebufferHeight - (size.height - framing.size.y), framing.size.x,
                     framing.size.y);
  }
  std::shared_ptr<Target::Images>& images = target.images();
  if (!images || images->depth.spec().size != size || images->picture.spec().size != extent_of(framing.size))
    images = std::make_shared<Target::Images>(images_for(stage_, framing));
  if (survey && !images->survey) {
    using Usage = vk::ImageUsageFlagBits;
    images->survey = {
        stage_.device,
        {extent_of(framing.size), survey_attachments.colour,
         Usage::eColorAttachment | Usage::eSampled | Usage::eTransferSrc | Usage::eTransferDst}};
    images->survey_depth = {stage_.device,
                            {extent_of(framing.size), gpu::depth_format, Usage::eDepthStencilAttachment}};
  }
}

void Darkroom::begin_film(const gpu::Commands& commands, const Target::Images& images) const {
  const bool filtered = !steps_.empty();
  commands.barrier(images.picture.layer(), Use::copy_from, Use::colour_target, Contents::discard);
  commands.barrier(images.depth.layer(), Use::depth_target, Use::depth_target, Contents::discard);
  if (images.film)
    commands.barrier(images.film.layer(), filtered ? Use::sampled : Use::colour_target, Use::colour_target,
                     Contents::discard);
  commands.begin_drawing({(filtered ? images.film : images.picture).layer(), images.depth.layer().view,
                          !filtered && images.film ? images.film.layer().view : vk::ImageView(),
                          Contents::discard, true});
}

void Darkroom::develop(gpu::Commands& commands, const Target::Images& images, const Framing& framing,
                       bool in_studio) const {
  commands->endRendering();
  if (stage_.quality.film == Film::smoothed) filter(commands, 0, {&images.film}, images.picture, framing);
  if (stage_.quality.film == Film::linear) {
    for (const gpu::Image* image : {&images.excess, &images.glare})
      commands.barrier(image->layer(), Use::sampled, Use::colour_target, Contents::discard);
    filter(commands, 0, {&images.film}, images.excess, framing);
    filter(commands, 1, {&images.excess}, images.glare, framing);
    filter(commands, in_studio ? 3 : 2, {&images.film, &images.glare}, images.picture, framing);
  }
  commands.barrier(images.picture.layer(), Use::colour_target, Use::copy_from);
}

/// The last source is the one that has just been drawn.
void Darkroom::filter(gpu::Commands& commands, size_t step, std::initializer_list<const gpu::Image*> sources,
                      const gpu::Image& result, const Framing& framing) const {
  std::vector<gpu::Texture> textures;
  for (const gpu::Image* source : sources) textures.push_back({source->layer().view, *sampler_});
  commands.barrier((*std::rbegin(sources))->layer(), Use::colour_target, Use::sampled);
  commands.begin_drawing({result.layer()});
  commands.use(steps_[step], vk::CullModeFlagBits::eNone);
  commands.bind_textures(1, textures);
  commands.push(DevelopConstants{framing.corner, optics::principal_point(framing.film)});
  commands->draw(3, 1, 0, 0);
  commands->endRendering();
}

void Darkroom::begin_survey(const gpu::Commands& commands, const Target::Images& images) {
  commands.barrier(images.survey.layer(), Use::copy_from, Use::colour_target, Contents::discard);
  commands.barrier(images.survey_depth.layer(), Use::depth_target, Use::depth_target, Contents::discard);
  commands.begin_drawing({images.survey.layer(), images.survey_depth.layer().view});
}

void Darkroom::end_survey(const gpu::Commands& commands, const Target::Images& images) {
  commands->endRendering();
  commands.barrier(images.survey.layer(), Use::colour_target, Use::copy_from);
}

}  // namespace earthrise::render
