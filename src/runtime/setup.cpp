#include "runtime/setup.h"

#include "core/error.h"
#include "core/files.h"
#include "world/views.h"

namespace earthrise::runtime {
namespace {

size_t stated_memory(const command::Display& display) { return static_cast<size_t>(display.memory()) << 20; }

command::Quality quality_for(gpu::DeviceKind device) {
  if (device == gpu::DeviceKind::software) return command::QUALITY_LOW;
  return device == gpu::DeviceKind::integrated ? command::QUALITY_MEDIUM : command::QUALITY_HIGH;
}

}  // namespace

glm::ivec2 picture_size(const command::Display& display) {
  return display.has_size() ? glm::ivec2(display.size().width(), display.size().height())
                            : glm::ivec2(1280, 720);
}

double pinhole_fov(const command::Display& display) {
  const bool is_wider = display.projection() != command::PROJECTION_PERSPECTIVE || display.preview();
  return display.has_fov() && !is_wider ? display.fov() : 60;
}

optics::View view_from(const Pose& eye, const command::Display& display, glm::ivec2 size) {
  return {eye, optics::centred_frustum(pinhole_fov(display), size.x, size.y), size.x, size.y};
}

optics::View view_from(const Pose& eye, const command::Display& display, glm::ivec2 size,
                       const world::Snapshot& world) {
  optics::View view = view_from(eye, display, size);
  if (!display.has_fov())
    view.frustum = world::place_view(world, display.view()).frustum.value_or(view.frustum);
  return view;
}

world::Smoothing smoothing_of(const command::Display& display) {
  return static_cast<world::Smoothing>(display.motion());
}

render::RendererOptions renderer_options(const command::Display& display, const gpu::Device& device,
                                         bool live) {
  const render::Quality& quality =
      render::qualities.at(display.has_quality() ? display.quality() : quality_for(gpu::kind_of(device)));
  // Offline, nothing is loaded that the picture does not need.
  const size_t half = gpu::memory_of(device) / 2;
  const size_t usual = live ? std::min(quality.tile_megabytes << 20, half) : half;
  return {.quality = quality,
          .tile_budget = display.has_memory() ? stated_memory(display) / 4 * 3 : usual,
          .live = live,
          .cache = cache_folder()};
}

world::World open_world(const Setup& setup, Log& log) {
  terrain::GroundOptions options = setup.ground;
  const command::Display& display = setup.scene.settings.display();
  if (display.has_memory()) options.memory_budget = stated_memory(display) / 4;
  world::World world(setup.scene.commands, options, log);
  // So that a host's entity is drawn, and met by its questions, from the message that creates it.
  std::vector<command::Entity> looks(setup.scene.settings.type_size());
  std::ranges::transform(setup.scene.settings.type(), looks.begin(), &command::EntityType::entity);
  world.preload(looks);
  return world;
}

void require_valid_use(const gpu::Device& device) {
  if (const int count = gpu::validation_messages(device); count > 0) {
    throw InputError("the Vulkan validation layer gave {} messages, shown above. Please report them.", count);
  }
}

}  // namespace earthrise::runtime
