#pragma once

#include <map>
#include <span>

#include "media/bitmap.h"
#include "optics/view.h"
#include "render/quality.h"
#include "render/target.h"
#include "world/snapshot.h"

namespace earthrise::render {

struct RendererOptions {
  Quality quality = qualities.back();
  /// Bytes of terrain tiles on the device.
  size_t tile_budget = size_t{1} << 30;
  /// A live renderer shows stand-ins while slow reads go on, and loads ahead. Only another kind can `settle`
  /// exactly.
  bool live = true;
  /// Gives each draw shaders with only the features that it needs. Absent: on a software driver.
  std::optional<bool> lean_shaders;
  /// Times each pass, for `pass_times`. That makes frames slower.
  bool timed = false;
  /// Where baked light is kept between runs; empty for nowhere.
  std::filesystem::path cache{};
};

struct ViewRequest {
  optics::View view;
  Target* target = nullptr;
  /// The id of the entity that the eye is in, which is not drawn.
  std::optional<uint32_t> hidden_entity;
  /// The eye's, in metres a second in the planet frame; terrain is loaded ahead along it.
  glm::dvec3 velocity{0};
  /// Draw the target's survey too.
  bool survey = false;
  /// Once drawn, it is copied into the first request's target, with its top left corner at this pixel. Its
  /// picture gets a thin dark border there, and its survey goes too if both have one.
  std::optional<glm::ivec2> inset_at{};
  /// For a first request: its target only takes the view's size, and is cleared.
  bool is_blank = false;
  /// Of any drape.
  bool has_legend = true;
  /// The texture that it is the picture of. Such views come last in the list, but are drawn first; in them,
  /// the textures of later ones are black.
  std::string feeds{};
};

/// Of a world's textures, by name. One that is missing or null is black.
using Pictures = std::map<std::string, std::shared_ptr<const media::Bitmap>>;

struct FrameStats {
  size_t tiles = 0;
  size_t triangles = 0;
  /// Families of tiles that the views want: those not yet made, and those made only roughly.
  int missing = 0;
  int stand_ins = 0;
  size_t tile_bytes = 0;
  /// Terrain shadows that are still those of an earlier moment, or absent. While things move there often are
  /// some.
  int missing_shadows = 0;
  /// Those that are not yet on the device, or still lack their hollows or their first bake.
  int missing_models = 0;
  /// Answers about bounced light that are still those of an earlier moment, or absent.
  int missing_bounces = 0;

  [[nodiscard]] bool settled() const { return missing == 0 && stand_ins == 0 && missing_models == 0; }
};

struct PassTime {
  std::string_view name;
  double ms;
};

/// Draws lists of views of one body, starting with `ground`. It owns no window, camera or clock. For one
/// thread.
class Renderer {
 public:
  Renderer(const std::shared_ptr<gpu::Device>& device, const std::shared_ptr<const terrain::Ground>& ground,
           const RendererOptions& options, Log& log);
  ~Renderer();

  /// Submits one frame with the tiles at hand, and waits for nothing. This and `settle` throw InputError if
  /// the device cannot draw so large a picture. Lights flash and parts move by `now`.
  FrameStats draw(const world::Snapshot& snapshot, Utc utc, std::span<const ViewRequest> views,
                  RunTime now = {});

  /// Loads until the views lack no tile, model, shadow or bounced light, though a live renderer may have
  /// stand-ins. Returns false if `keep_going`, asked often, says to stop.
  bool settle(const world::Snapshot& snapshot, Utc utc, std::span<const ViewRequest> views,
              const std::function<bool()>& keep_going = {}, RunTime now = {});

  /// For the frames from now on.
  void set_pictures(Pictures pictures);
  /// Why the last frame's materials could not be compiled.
  [[nodiscard]] std::vector<std::string> material_problems() const;

  /// Of the last frame of a timed renderer, by the device's clock. Waits for it.
  [[nodiscard]] std::vector<PassTime> pass_times() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace earthrise::render
