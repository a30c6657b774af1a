#pragma once

#include "gpu/stopwatch.h"
#include "render/develop/darkroom.h"
#include "render/heavens/disc_pass.h"
#include "render/heavens/sky_box_pass.h"
#include "render/heavens/star_pass.h"
#include "render/lights/beam_maps.h"
#include "render/lights/point_pass.h"
#include "render/models/caster_pass.h"
#include "render/models/model_pass.h"
#include "render/models/speck_pass.h"
#include "render/renderer.h"
#include "render/shading/air_tables.h"
#include "render/shadows/shadow_maps.h"
#include "render/sky/sky_pass.h"
#include "render/sprites/sprite_pass.h"
#include "render/studio/backdrop_pass.h"
#include "render/terrain/terrain_pass.h"
#include "render/water/wave_maps.h"
#include "render/weather/veil_pass.h"

namespace earthrise::render {

/// The fixed list of passes, and all that they keep on the device but the terrain's tiles.
class Passes {
 public:
  Passes(const Stage& stage, gpu::Commands& setup, const RendererOptions& options, Log& log);

  /// Once for each frame, before its views.
  void begin_frame(gpu::Commands& commands, const world::Snapshot& snapshot);
  /// Returns the triangles drawn.
  size_t draw(gpu::Commands& commands, const ViewRequest& request, const Outlook& outlook,
              const InView& in_view);

  /// Needs a `begin_frame` first.
  [[nodiscard]] const sky::Atmosphere& atmosphere() const { return air_.atmosphere(); }
  [[nodiscard]] const Darkroom& darkroom() const { return darkroom_; }
  [[nodiscard]] ModelStore& models() { return stored_models_; }
  [[nodiscard]] Wardrobe& wardrobe() { return models_.wardrobe(); }
  [[nodiscard]] std::vector<PassTime> times() const;

 private:
  /// All that lies behind the opaque entities. Returns the triangles drawn.
  size_t draw_setting(const PassContext& context, const InView& in_view);
  [[nodiscard]] const ShadowMaps& shadow_maps(const Outlook& outlook) const {
    return outlook.studio != nullptr ? studio_->shadow_maps : shadow_maps_;
  }
  void cast_shadows(gpu::Commands& commands, const Outlook& outlook, Figures& figures);
  void cast_beam_shadows(gpu::Commands& commands, const Outlook& outlook, Figures& figures,
                         const InView& in_view);
  [[nodiscard]] PassContext context_for(gpu::Commands& commands, const Outlook& outlook, Output output,
                                        const Lamps* lamps = nullptr) const;
  void lap(const gpu::Commands& commands, std::string_view name);

  /// What only a world with no planet needs.
  struct Studio {
    Studio(const Stage& stage, const gpu::Commands& setup)
        : shadow_maps(stage.device, setup, shadow_room(stage.quality, true)), backdrop(stage) {}

    ShadowMaps shadow_maps;
    BackdropPass backdrop;
  };

  const Stage& stage_;
  bool live_;
  bool has_begun_ = false;
  std::optional<gpu::Stopwatch> stopwatch_;
  AirTables air_;
  ModelStore stored_models_;
  ShadowMaps shadow_maps_;
  /// What the shadow maps hold, and for which eye and pixel angle, since views of one frame may share them.
  std::vector<ShadowWindow> windows_;
  std::optional<glm::dvec4> windows_for_;
  BeamMaps beam_maps_;
  CasterPass casters_;
  ModelPass models_;
  SpeckPass specks_;
  Towns towns_;
  TerrainPass terrain_;
  SkyPass sky_;
  StarPass stars_;
  DiscPass discs_;
  SkyBoxPass sky_box_;
  VeilPass veil_;
  WaveMaps waves_;
  SpritePass sprites_;
  Darkroom darkroom_;
  PointPass points_;
  std::optional<Studio> studio_;
};

}  // namespace earthrise::render
