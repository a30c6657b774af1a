#include "render/channels/compositor.h"

#include "render/channels/channel_pass.h"
#include "render/channels/pattern_pass.h"
#include "render/channels/preview_pass.h"
#include "render/develop/insets.h"
#include "render/stage.h"

namespace earthrise::render {

struct Compositor::State {
  ~State() { device->finish(); }

  Target::Images& fit(gpu::Commands& commands, Target& target, glm::ivec2 size, bool with_survey) const {
    return fit_plain(*device, commands, target, size, format, with_survey);
  }

  std::shared_ptr<gpu::Device> device;
  vk::Format format;
  /// Each is made when first needed.
  std::optional<ChannelPass> channels{};
  std::optional<PatternPass> patterns{};
  std::optional<PreviewPass> preview{};
};

Compositor::Compositor(std::shared_ptr<gpu::Device> device, bool is_radiance)
    : state_(new State{std::move(device), is_radiance ? vk::Format::eR32G32B32A32Sfloat : picture_format}) {}

Compositor::~Compositor() = default;

void Compositor::draw_patterns(std::span<const TileSources> tiles, const TestPattern& pattern) {
  if (!state_->patterns) state_->patterns.emplace(*state_->device, state_->format);
  gpu::Commands& commands = state_->device->begin();
  for (const TileSources& each : tiles) {
    for (size_t n = 0; n < each.sources.size(); ++n) {
      const optics::View& view = each.sources[n].view;
      const Target::Images& images =
          state_->fit(commands, *each.pictures[n], {view.width, view.height}, false);
      state_->patterns->draw(commands, images.picture.layer(), view, pattern, each.tile);
    }
  }
  state_->device->submit();
}

void Compositor::compose(Target& picture, glm::ivec2 size, std::span<const TileSources> tiles,
                         bool with_survey) {
  gpu::Commands& commands = state_->device->begin();
  Target::Images& whole = state_->fit(commands, picture, size, with_survey);
  clear_target(commands, whole, with_survey);
  for (const TileSources& each : tiles) {
    if (each.pictures.empty()) continue;
    if (&each == tiles.data()) whole.exposure = each.pictures[0]->images()->exposure;
    for (const Target* source : each.pictures) commands.keep_alive(source->images());
    if (each.is_copy() && state_->format == picture_format) {
      copy_inset(commands, *each.pictures[0]->images(), whole, {each.tile.corner, false, with_survey});
    } else {
      if (!state_->channels) state_->channels.emplace(*state_->device, commands, state_->format);
      state_->channels->draw(commands, whole, each, with_survey);
    }
  }
  state_->device->submit();
}

void Compositor::assemble(Target& picture, glm::ivec2 size, std::span<const Projected> projectors,
                          const optics::Panorama& view, const glm::dvec3& eye) {
  if (!state_->preview) state_->preview.emplace(*state_->device);
  gpu::Commands& commands = state_->device->begin();
  state_->preview->draw(commands, state_->fit(commands, picture, size, false).picture.layer(), projectors,
                        view, eye);
  state_->device->submit();
}

}  // namespace earthrise::render
