#pragma once

#include <glm/vec2.hpp>
#include <map>
#include <span>

#include "media/bitmap.h"
#include "render/target.h"

namespace earthrise::render {

/// Lays overlays over finished pictures. For the thread that draws.
class Laminator {
 public:
  /// Cameras' pictures, by the names of their textures.
  using Feeds = std::map<std::string, Target>;

  explicit Laminator(std::shared_ptr<gpu::Device> device);
  ~Laminator();

  /// Makes a target a black picture.
  void blank(Target& target, glm::ivec2 size);
  /// A ply's bitmap lies pixel on pixel.
  void lay(const Target& target, std::span<const media::Ply> plies, const Feeds& feeds);

 private:
  struct Pipelines;
  std::shared_ptr<gpu::Device> device_;
  /// Made when first needed.
  std::unique_ptr<Pipelines> pipelines_;
};

}  // namespace earthrise::render
