#include "render/renderer.h"

#include "render/passes.h"
#include "render/terrain/tile_store.h"

namespace earthrise::render {

class Renderer::State {
 public:
  State(std::shared_ptr<gpu::Device> device, const std::shared_ptr<const terrain::Ground>& ground,
        const RendererOptions& options, Log& log)
      : device_(std::move(device)),
        live_(options.live),
        log_(log),
        stage_{*device_, options.quality, ground->planet().body(),
               options.lean_shaders.value_or(gpu::kind_of(*device_) == gpu::DeviceKind::software)},
        passes_(stage_, device_->begin(), options),
        tiles_(*device_),
        pager_(
            ground, {options.quality.terrain, options.tile_budget, options.live},
            [this](const terrain::Tile& tile, const std::stop_token& stop) {
              return tiles_.prepare(tile, stop);
            },
            log) {
    device_->submit();
  }
  ~State() { device_->finish(); }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  FrameStats draw(const world::Snapshot& snapshot, Utc utc, std::span<const ViewRequest> views) {
    fit_targets(views);
    const sky::Heavens heavens = heavens_at(snapshot, utc);
    gpu::Commands& commands = begin_frame(snapshot);
    FrameStats stats;
    for (const ViewRequest& request : views) {
      const Outlook outlook = outlook_of(snapshot, heavens, passes_.atmosphere(), film_view(request));
      TerrainInView terrain = choose_terrain(outlook);
      stats.tiles += terrain.tiles.size();
      stats.triangles += passes_.draw(commands, request, outlook, std::move(terrain));
    }
    device_->submit();

    for (const ViewRequest& request : views) load_ahead(request);
    pager_.end_frame();
    stats.missing = pager_.missing();
    stats.stand_ins = pager_.stand_ins();
    stats.tile_bytes = pager_.bytes();
    return stats;
  }

  bool settle(const world::Snapshot& snapshot, Utc utc, std::span<const ViewRequest> views,
              const std::function<bool()>& keep_going) {
    fit_targets(views);
    const sky::Heavens heavens = heavens_at(snapshot, utc);
    while (!keep_going || keep_going()) {
      begin_frame(snapshot);
      device_->wait_for(device_->submit());
      for (const ViewRequest& request : views)
        choose_terrain(outlook_of(snapshot, heavens, passes_.atmosphere(), film_view(request)));
      pager_.end_frame();
      if (pager_.missing() == 0) return true;
      pager_.wait(std::chrono::milliseconds(10));
    }
    return false;
  }

  [[nodiscard]] std::vector<PassTime> pass_times() const { return passes_.times(); }

 private:
  [[nodiscard]] optics::View film_view(const ViewRequest& request) const {
    return framing_of(request.view, stage_.quality.film).film;
  }

  [[nodiscard]] sky::Heavens heavens_at(const world::Snapshot& snapshot, Utc utc) const {
    return snapshot.ephemeris->at(stage_.body.kind, utc);
  }

  void fit_targets(std::span<const ViewRequest> views) const {
    for (const ViewRequest& request : views) {
      if (request.target != nullptr)
        passes_.darkroom().fit(*request.target, framing_of(request.view, stage_.quality.film),
                               request.survey);
    }
  }

  /// The pager takes its tiles first, so that each is among those uploaded.
  gpu::Commands& begin_frame(const world::Snapshot& snapshot) {
    pager_.begin_frame();
    gpu::Commands& commands = device_->begin();
    tiles_.upload(commands);
    passes_.begin_frame(commands, snapshot);
    return commands;
  }

  TerrainInView choose_terrain(const Outlook& outlook) {
    TerrainInView terrain{pager_.choose(viewpoint_of(outlook.view))};
    terrain.rough = pager_.missing() > 0 || pager_.stand_ins() > 0;
    return terrain;
  }

  /// What the eye will see shortly, and more coarsely what it would see if it turned.
  void load_ahead(const ViewRequest& request) {
    constexpr double seconds_ahead = 2;
    constexpr double coarser_behind = 4;
    if (!live_) return;
    terrain::Viewpoint ahead = viewpoint_of(request.view);
    ahead.eye += request.velocity * seconds_ahead;
    pager_.prefetch(ahead);
    pager_.prefetch({request.view.eye.position, ahead.pixel_angle * coarser_behind, {}});
  }

  std::shared_ptr<gpu::Device> device_;
  bool live_;
  Log& log_;
  Stage stage_;
  Passes passes_;
  TileStore tiles_;
  terrain::Pager pager_;
};

Renderer::Renderer(std::shared_ptr<gpu::Device> device, const std::shared_ptr<const terrain::Ground>& ground,
                   const RendererOptions& options, Log& log)
    : state_(std::make_unique<State>(std::move(device), ground, options, log)) {}

Renderer::~Renderer() = default;

FrameStats Renderer::draw(const world::Snapshot& snapshot, Utc utc, std::span<const ViewRequest> views) {
  return state_->draw(snapshot, utc, views);
}

bool Renderer::settle(const world::Snapshot& snapshot, Utc utc, std::span<const ViewRequest> views,
                      const std::function<bool()>& keep_going) {
  return state_->settle(snapshot, utc, views, keep_going);
}

std::vector<PassTime> Renderer::pass_times() const { return state_->pass_times(); }

}  // namespace earthrise::render
