#pragma once

#include "gpu/commands.h"
#include "optics/view.h"

namespace earthrise::render {

/// Pictures hold the display's own values, ready to copy to a window or a file.
inline constexpr vk::Format picture_format = vk::Format::eB8G8R8A8Unorm;
/// A *survey* holds the bits of each pixel's range, and its label.
inline constexpr gpu::Attachments survey_attachments{vk::Format::eR32G32Uint};

enum class Output { picture, survey };

/// What each pass is given to draw one view.
struct PassContext {
  gpu::Commands& commands;
  const optics::View& view;
  /// Its ViewUniforms.
  gpu::Slice uniforms;
  Output output;
};

}  // namespace earthrise::render
