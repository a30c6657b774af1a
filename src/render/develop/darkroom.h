#pragma once

#include "gpu/commands.h"
#include "render/develop/framing.h"
#include "render/stage.h"
#include "render/target_images.h"

namespace earthrise::render {

/// Loads a target with film, and makes the picture from it: smooth edges, glare and the tone curve.
class Darkroom {
 public:
  explicit Darkroom(const Stage& stage);

  /// Gives the target images of the right size. Throws InputError if the device cannot draw so large a
  /// picture.
  void fit(Target& target, const Framing& framing, bool survey) const;

  /// Between these two, the passes draw.
  void begin_film(const gpu::Commands& commands, const Target::Images& images) const;
  void develop(gpu::Commands& commands, const Target::Images& images, const Framing& framing,
               bool in_studio) const;

  static void begin_survey(const gpu::Commands& commands, const Target::Images& images);
  static void end_survey(const gpu::Commands& commands, const Target::Images& images);

 private:
  void filter(gpu::Commands& commands, size_t step, std::initializer_list<const gpu::Image*> sources,
              const gpu::Image& result, const Framing& framing) const;

  const Stage& stage_;
  /// In the order that they run. On linear film, one more takes the last one's place in the studio.
  std::vector<gpu::Pipeline> steps_;
  vk::UniqueSampler sampler_;
};

}  // namespace earthrise::render
