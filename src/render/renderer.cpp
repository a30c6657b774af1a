#include "render/renderer.h"

#include "render/bounced/bounces.h"
#include "render/develop/insets.h"
#include "render/develop/lenses.h"
#include "render/passes.h"
#include "render/studio/studio_light.h"
#include "render/terrain/database_pieces.h"
#include "render/terrain/tile_store.h"
#include "render/things/tracery.h"

namespace earthrise::render {
namespace {

std::span<const ViewRequest> without_blank(std::span<const ViewRequest> requests) {
  return requests.subspan(!requests.empty() && requests.front().is_blank ? 1 : 0);
}

}  // namespace

class Renderer::State {
 public:
  State(std::shared_ptr<gpu::Device> device, gpu::Commands& setup,
        const std::shared_ptr<const terrain::Ground>& ground, const RendererOptions& options, Log& log)
      : device_(std::move(device)),
        live_(options.live),
        log_(log),
        cache_(options.cache),
        stage_{*device_, options.quality, ground->planet().body(),
               options.lean_shaders.value_or(gpu::kind_of(*device_) == gpu::DeviceKind::software)},
        passes_(stage_, setup, options, log),
        lenses_(device_, stage_, options.live),
        tile_budget_(options.tile_budget),
        land_(std::make_unique<Land>(*this, setup, ground)),
        databases_(passes_.models(), options.tile_budget / 2, options.live, log) {
    device_->submit();
  }
  ~State() { device_->finish(); }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  FrameStats draw(const world::Snapshot& snapshot, Utc utc, std::span<const ViewRequest> requests,
                  RunTime now) {
    const std::span<const ViewRequest> wanted = without_blank(requests);
    const std::vector<ViewRequest> views = pinhole_views(requests);
    const sky::Heavens heavens = heavens_at(snapshot, utc);
    gpu::Commands& commands = begin_frame(snapshot, views);
    if (views.size() < requests.size()) {
      commands.keep_alive(requests.front().target->images());
      clear_target(commands, *requests.front().target->images(), requests.front().survey);
    }
    FrameStats stats;
    const size_t first_feed = std::ranges::count(views, "", &ViewRequest::feeds);
    for (size_t turn = 0; turn < views.size(); ++turn) {
      const size_t i = (first_feed + turn) % views.size();
      auto [outlook, in_view] = look(commands, heavens, views[i], i, now);
      for (const world::Entity& traced : tracery_) passes_.models().ask_for(commands, traced.model);
      // A target's radiance is read back with one exposure.
      double& of_first = requests.front().target->images()->exposure;
      if (i == 0) of_first = outlook.exposure;
      if (views[i].inset_at && is_measuring()) outlook.exposure = of_first;
      land_->shadows.upload(commands);
      stats.tiles += in_view.tiles.size();
      stats.triangles += passes_.draw(commands, views[i], outlook, in_view);
      lenses_.bend(commands, i, wanted[i]);
      copy_if_inset(commands, wanted[i], requests.front());
      if (i >= first_feed)
        passes_.wardrobe().take_feed(commands, wanted[i].feeds, wanted[i].target->images()->picture);
    }
    device_->submit();

    if (live_ && snapshot.has_planet) load_ahead(snapshot, views);
    land_->pager.end_frame();
    stats.missing_shadows = land_->shadows.end_frame();
    const bounce::Backlog bounces = land_->bounces.end_frame();
    stats.missing_bounces = bounces.stale;
    stats.missing_models =
        passes_.models().missing() + databases_.missing() + bounces.absent + passes_.wardrobe().missing();
    stats.missing = land_->pager.missing();
    stats.stand_ins = land_->pager.stand_ins();
    stats.tile_bytes = land_->pager.bytes();
    return stats;
  }

  bool settle(const world::Snapshot& snapshot, Utc utc, std::span<const ViewRequest> requests,
              const std::function<bool()>& keep_going, RunTime now) {
    const std::vector<ViewRequest> views = pinhole_views(requests);
    const sky::Heavens heavens = heavens_at(snapshot, utc);
    constexpr std::chrono::milliseconds pause(10);
    while (!keep_going || keep_going()) {
      gpu::Commands& commands = begin_frame(snapshot, views);
      land_->shadows.upload(commands);
      device_->wait_for(device_->submit());
      for (const ViewRequest& request : views) std::ignore = tiles_for(snapshot, film_view(request));
      // Shadows wait for the tiles, so that none are made for those that are only passed through.
      const bool tiled = land_->pager.missing() == 0;
      for (size_t i = 0; tiled && i < views.size(); ++i) look(commands, heavens, views[i], i, now);
      land_->pager.end_frame();
      const int missing_bounces = land_->bounces.end_frame().stale;
      if (land_->shadows.end_frame() > 0) {
        land_->shadows.wait(pause);
      } else if (land_->pager.missing() > 0) {
        land_->pager.wait(pause);
      } else if (databases_.missing() > 0) {
        databases_.wait(pause);
      } else if (missing_bounces > 0) {
        land_->bounces.wait(pause);
      } else if (passes_.models().missing() + passes_.wardrobe().missing() > 0) {
        std::this_thread::sleep_for(pause);
      } else {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] std::vector<PassTime> pass_times() const { return passes_.times(); }
  void set_pictures(Pictures pictures) { pictures_ = std::move(pictures); }
  [[nodiscard]] std::vector<std::string> material_problems() { return passes_.wardrobe().problems(); }

 private:
  /// All that belongs to one ground.
  struct Land {
    Land(const State& state, gpu::Commands& setup, std::shared_ptr<const terrain::Ground> of)
        : ground(std::move(of)),
          shadows(state.stage_, setup, ground, state.live_),
          bounces(state.stage_.quality, ground, state.cache_, state.live_, state.log_),
          tiles(*state.device_),
          pager(
              ground, {state.stage_.quality.terrain, state.tile_budget_, state.live_},
              [this](const terrain::Tile& tile, const std::stop_token& stop) {
                return tiles.prepare(tile, stop);
              },
              state.log_) {}

    std::shared_ptr<const terrain::Ground> ground;
    TerrainShadows shadows;
    Bounces bounces;
    TileStore tiles;
    terrain::Pager pager;
  };

  void change_ground(const std::shared_ptr<const terrain::Ground>& ground) {
    device_->finish();
    land_.reset();
    land_ = std::make_unique<Land>(*this, device_->begin(), ground);
    device_->submit();
  }

  [[nodiscard]] optics::View film_view(const ViewRequest& request) const {
    return framing_of(request.view, stage_.quality.film).film;
  }

  [[nodiscard]] sky::Heavens heavens_at(const world::Snapshot& snapshot, Utc utc) const {
    return snapshot.has_planet ? snapshot.ephemeris->at(stage_.body.kind, utc, log_) : sky::Heavens();
  }

  [[nodiscard]] std::vector<terrain::ChosenTile> tiles_for(const world::Snapshot& snapshot,
                                                           const optics::View& view) {
    return snapshot.has_planet ? land_->pager.choose(viewpoint_of(view, snapshot))
                               : std::vector<terrain::ChosenTile>();
  }

  [[nodiscard]] bool is_measuring() const { return stage_.quality.film == Film::radiance; }

  void copy_if_inset(const gpu::Commands& commands, const ViewRequest& request,
                     const ViewRequest& first) const {
    if (!request.inset_at) return;
    copy_inset(commands, *request.target->images(), *first.target->images(),
               {*request.inset_at, !is_measuring(), request.survey && first.survey});
  }

  void fit_targets(std::span<const ViewRequest> views) const {
    for (const ViewRequest& request : views) {
      optics::View view = request.view;
      if (request.is_blank) view.frustum = {-1, 1, -1, 1};
      if (request.target != nullptr)
        passes_.darkroom().fit(*request.target, framing_of(view, stage_.quality.film), request.survey);
    }
  }

  /// What the passes draw. Their targets are made ready, and so are the requests' own.
  std::vector<ViewRequest> pinhole_views(std::span<const ViewRequest> requests) {
    fit_targets(requests);
    std::vector<ViewRequest> views = lenses_.straighten(without_blank(requests));
    fit_targets(views);
    return views;
  }

  /// The pager takes its tiles first, so that each is among those uploaded.
  gpu::Commands& begin_frame(const world::Snapshot& snapshot, std::span<const ViewRequest> views) {
    if (snapshot.ground != land_->ground) change_ground(snapshot.ground);
    land_->pager.begin_frame();
    own_entities_ = snapshot.entities.size();
    gpu::Commands& commands = device_->begin();
    land_->tiles.upload(commands);
    passes_.begin_frame(commands, databases_.begin_frame(snapshot, views));
    passes_.wardrobe().begin_frame(commands, snapshot, pictures_, !live_);
    return commands;
  }

  /// What a frame's nth view draws. It lasts until this is next called.
  const world::Snapshot& world_of(size_t n, const optics::View& view, RunTime now) {
    const world::Snapshot& given = databases_.world_of(n);
    tracery_ = tracery_of(given, view, now);
    with_tracery_.reset();
    if (tracery_.empty()) return given;
    std::vector<world::Entity>& entities = with_tracery_.emplace(given).entities;
    entities.insert(entities.end(), tracery_.begin(), tracery_.end());
    return *with_tracery_;
  }

  /// Asks for all that a frame's nth view needs, and gives what is at hand.
  std::pair<Outlook, InView> look(gpu::Commands& commands, const sky::Heavens& heavens,
                                  const ViewRequest& request, size_t n, RunTime now) {
    const optics::View view = film_view(request);
    const world::Snapshot& world = world_of(n, view, now);
    const auto clearance_at_eye = [&](const Outlook& unexposed) {
      return land_->shadows.at_eye(unexposed, n);
    };
    Outlook outlook = world.has_planet
                          ? outlook_of(world, heavens, passes_.atmosphere(), view, now, clearance_at_eye)
                          : studio_outlook(world, heavens, passes_.atmosphere(), view, now);
    if (!world.has_planet) outlook.weather = weather_about(world, view.eye.position, now, 0);
    land_->bounces.add_to(outlook, own_entities_, request.hidden_entity, [&](const bounce::LitModel& lit) {
      passes_.models().ask_for(commands, lit);
      return passes_.models().find(lit.get()) != nullptr;
    });
    InView in_view =
        find_in_view(stage_, outlook, tiles_for(world, view), request.hidden_entity, land_->shadows);
    databases_.shade(in_view, outlook, n, land_->shadows);
    add_beams(in_view, stage_.quality, outlook, land_->pager);
    in_view.rough = land_->pager.missing() > 0 || land_->pager.stand_ins() > 0;
    return {std::move(outlook), std::move(in_view)};
  }

  /// What the eye will see shortly, and more coarsely what it would see if it turned.
  void load_ahead(const world::Snapshot& snapshot, std::span<const ViewRequest> views) {
    constexpr double seconds_ahead = 2;
    constexpr double coarser_behind = 4;
    std::optional<glm::dvec4> surrounded;
    for (const ViewRequest& request : views) {
      terrain::Viewpoint ahead = viewpoint_of(request.view, snapshot);
      const glm::dvec4 own(ahead.eye, ahead.pixel_angle);
      ahead.eye += request.velocity * seconds_ahead;
      land_->pager.prefetch(ahead);
      if (std::exchange(surrounded, own) != own)
        land_->pager.prefetch({request.view.eye.position, ahead.pixel_angle * coarser_behind, {}});
    }
  }

  std::shared_ptr<gpu::Device> device_;
  bool live_;
  Log& log_;
  std::filesystem::path cache_;
  Stage stage_;
  Passes passes_;
  Lenses lenses_;
  size_t tile_budget_;
  std::unique_ptr<Land> land_;
  DatabasePieces databases_;
  Pictures pictures_;
  /// Of this frame's snapshot, before pieces of databases and traces are added.
  size_t own_entities_ = 0;
  std::vector<world::Entity> tracery_;
  std::optional<world::Snapshot> with_tracery_;
};

Renderer::Renderer(const std::shared_ptr<gpu::Device>& device,
                   const std::shared_ptr<const terrain::Ground>& ground, const RendererOptions& options,
                   Log& log)
    : state_(std::make_unique<State>(device, device->begin(), ground, options, log)) {}

Renderer::~Renderer() = default;

FrameStats Renderer::draw(const world::Snapshot& snapshot, Utc utc, std::span<const ViewRequest> views,
                          RunTime now) {
  return state_->draw(snapshot, utc, views, now);
}

bool Renderer::settle(const world::Snapshot& snapshot, Utc utc, std::span<const ViewRequest> views,
                      const std::function<bool()>& keep_going, RunTime now) {
  return state_->settle(snapshot, utc, views, keep_going, now);
}

void Renderer::set_pictures(Pictures pictures) { state_->set_pictures(std::move(pictures)); }

std::vector<std::string> Renderer::material_problems() const { return state_->material_problems(); }

std::vector<PassTime> Renderer::pass_times() const { return state_->pass_times(); }

}  // namespace earthrise::render
