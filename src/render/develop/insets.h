#pragma once

#include <glm/glm.hpp>

#include "gpu/commands.h"
#include "render/target_images.h"

// Several pictures in one. Images are ready to be copied from, before and after.
namespace earthrise::render {

/// Gives a target a picture of that size, for other pictures to be put in. It is kept until the commands have
/// run.
Target::Images& fit_plain(const gpu::Device& device, gpu::Commands& commands, Target& target, glm::ivec2 size,
                          vk::Format format, bool with_survey);

/// The picture becomes black, and the survey sky.
void clear_target(const gpu::Commands& commands, const Target::Images& images, bool survey);

struct Inset {
  /// Of its top left corner; it is clipped.
  glm::ivec2 at;
  /// Its outermost pixels are made dark, but for those at the edge of the whole.
  bool has_border;
  bool with_survey;
};

void copy_inset(const gpu::Commands& commands, const Target::Images& from, const Target::Images& whole,
                const Inset& inset);

}  // namespace earthrise::render
