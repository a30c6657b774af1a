#pragma once

#include <memory>
#include <string>

#include "media/image.h"
#include "optics/view.h"
#include "terrain/ground.h"
#include "terrain/tiles/viewpoint.h"

namespace earthrise::bench {

/// What an OpenSceneGraph engineer would tune. None of it changes the screen-space error.
struct PeerTuning {
  /// A tile has at most 2^density cells along a side.
  int density = 4;
  /// A tile shows its part of the texture this many levels above it.
  int texture_lag = 0;
  /// Otherwise tiles are sorted by state.
  bool near_to_far = true;
  /// Cull one frame while another thread draws the last.
  bool draw_thread = false;
};

[[nodiscard]] std::string to_string(const PeerTuning& tuning);

struct PeerPicture {
  media::Image colour;
  /// Metres from the eye, in rows from the top; NaN for sky.
  std::vector<float> range;
};

/// An OpenSceneGraph viewer of the same ground, which draws off screen. For one thread.
class Peer {
 public:
  /// Every view must have the size and frustum of `lens`. Throws InputError without an X display.
  Peer(std::shared_ptr<const terrain::Ground> ground, const terrain::Detail& detail, const optics::View& lens,
       const glm::dvec3& to_sun, const PeerTuning& tuning);
  ~Peer();

  /// Each frame ends with glFinish. A draw thread may not have reached it before `finish`.
  void frame(const Pose& eye);
  void finish();
  /// Draws until the pager has nothing left to load.
  void settle(const Pose& eye);
  [[nodiscard]] PeerPicture picture(const Pose& eye);

  /// Of the last frame.
  [[nodiscard]] size_t tiles() const;
  [[nodiscard]] size_t triangles() const;
  [[nodiscard]] std::string device() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace earthrise::bench
