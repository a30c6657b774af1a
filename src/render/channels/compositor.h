#pragma once

#include <span>

#include "core/clock.h"
#include "optics/channels/layout.h"
#include "optics/channels/sources.h"
#include "render/target.h"

namespace earthrise::render {

/// A tile, and the pictures that it is made from.
struct TileSources {
  /// Its channel may be null if it `is_exact`.
  optics::Tile tile;
  /// Its one source has its very pixels.
  bool is_exact = false;
  /// Several of a source's pixels fall in each of its own.
  bool is_oversampled = false;
  std::vector<optics::Source> sources{};
  /// One for each source.
  std::vector<Target*> pictures{};

  [[nodiscard]] bool is_copy() const { return is_exact && !(tile.channel && tile.channel->blend); }
};

struct TestPattern {
  /// In the order of `command::Pattern`.
  enum class Kind { none, grid, greys, names, bar, flash, white };

  Kind kind = Kind::none;
  RunTime time{0};
  /// Of the flash.
  bool is_lit = false;
};

/// What a projector is given to show.
struct Projected {
  optics::SharedChannel channel;
  const Target* picture;
};

/// Makes channels' pictures out of a Renderer's. Each function submits its work, and waits for nothing. For
/// one thread.
class Compositor {
 public:
  /// With `is_radiance` the pictures hold that, and are warped but not blended.
  Compositor(std::shared_ptr<gpu::Device> device, bool is_radiance);
  ~Compositor();

  /// In place of the world, in each of their sources.
  void draw_patterns(std::span<const TileSources> tiles, const TestPattern& pattern);
  /// What no tile covers is black. Throws InputError if the device cannot draw so large a picture.
  void compose(Target& picture, glm::ivec2 size, std::span<const TileSources> tiles, bool with_survey);
  /// Adds up the projectors' light on their screen, as `eye` sees it.
  void assemble(Target& picture, glm::ivec2 size, std::span<const Projected> projectors,
                const optics::Panorama& view, const glm::dvec3& eye);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace earthrise::render
