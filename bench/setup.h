#pragma once

#include "runtime/setup.h"

namespace earthrise::bench {

/// What every benchmark draws: one raster at `basic` quality, 1280 by 720 pixels and 60 degrees wide.
[[nodiscard]] inline runtime::Setup basic_setup(const std::filesystem::path& raster) {
  runtime::Setup setup{.scene = scene::load_sources({raster})};
  command::Display& display = *setup.scene.settings.mutable_display();
  display.set_quality(command::QUALITY_BASIC);
  display.mutable_size()->set_width(1280);
  display.mutable_size()->set_height(720);
  display.set_fov(60);
  return setup;
}

[[nodiscard]] inline optics::View view_of(const runtime::Setup& setup, const Pose& eye) {
  const command::Display& display = setup.scene.settings.display();
  return runtime::view_from(eye, display, runtime::picture_size(display));
}

/// As the live viewer has them.
[[nodiscard]] inline render::RendererOptions live_options(const runtime::Setup& setup,
                                                          const gpu::Device& device) {
  return runtime::renderer_options(setup.scene.settings.display(), device, true);
}

/// 2026-06-21T17:00:00Z, mid-morning at Mt Rainier.
inline constexpr Utc morning{1782061200};

[[nodiscard]] inline const terrain::Detail& detail_of(const runtime::Setup& setup) {
  return render::qualities.at(setup.scene.settings.display().quality()).terrain;
}

}  // namespace earthrise::bench
