#pragma once

#include "geo/body.h"
#include "gpu/pipeline.h"
#include "render/quality.h"

namespace earthrise::render {

/// Pictures hold the display's own values, ready to copy to a window or a file.
inline constexpr vk::Format picture_format = vk::Format::eB8G8R8A8Unorm;
/// A *survey* holds the bits of each pixel's range, its label, and the bits of the share of the key light
/// that entities leave it.
inline constexpr gpu::Attachments survey_attachments{vk::Format::eR32G32B32A32Uint};

/// What stays the same for all of a renderer's frames.
struct Stage {
  const gpu::Device& device;
  Quality quality;
  Body body;
  /// A draw's shaders leave out the features that it does not need.
  bool lean_shaders;

  [[nodiscard]] bool has_air() const { return body.kind == BodyKind::earth; }
  /// The ground has the shaders of render/moon, and maps of bounced light.
  [[nodiscard]] bool has_regolith() const { return !has_air() && quality.shadow_taps > 0; }
  /// Shaders write exposed radiance, not the display's values.
  [[nodiscard]] bool is_linear() const {
    return quality.film == Film::linear || quality.film == Film::radiance;
  }
  [[nodiscard]] gpu::Attachments attachments() const {
    const vk::Format linear =
        quality.film == Film::linear ? vk::Format::eR16G16B16A16Sfloat : vk::Format::eR32G32B32A32Sfloat;
    return {is_linear() ? linear : picture_format, true,
            static_cast<vk::SampleCountFlagBits>(quality.samples)};
  }
};

}  // namespace earthrise::render
