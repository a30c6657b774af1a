#include "runtime/easel.h"

#include <algorithm>
#include <utility>
#include "runtime/governor.h"

#include "command/display.h"
#include "core/error.h"
#include "core/text.h"
#include "runtime/displays.h"
#include "runtime/headlamp.h"

namespace earthrise::runtime {
namespace {
namespace easels {

std::shared_ptr<const world::Snapshot> lit_world(const Sitting& sitting) {
  const Moment& moment = sitting.moment;
  return sitting.shines ? with_headlamp(*moment.world, moment.shot.eye) : moment.world;
}

/// The flash follows a host's aircraft, which a test of delay tips up and down. With none, it beats the
/// seconds.
render::TestPattern pattern_of(const Sitting& sitting) {
  const world::Snapshot& world = *sitting.moment.world;
  const world::Entity* own = world.main_entity();
  const bool is_lit = own != nullptr && own->index >= 0 && own->placed
                          ? attitude_of(world.ground->planet().body(), own->pose).pitch > 1e-3
                          : sitting.moment.time % std::chrono::seconds(1) < std::chrono::milliseconds(200);
  return {static_cast<render::TestPattern::Kind>(sitting.pattern), sitting.moment.time, is_lit};
}

optics::View coarsened(optics::View view, const Sitting& sitting) {
  for (int* side : {&view.width, &view.height})
    *side = static_cast<int>(std::ceil(*side * fineness_of(sitting.coarseness)));
  return view;
}

/// A headset's eyes have no channel to be stretched through, and test patterns must stay exact.
void coarsen(render::TileSources& each, const Sitting& sitting) {
  if (sitting.coarseness <= 0 || !each.tile.channel || sitting.pattern != command::PATTERN_NONE) return;
  each.is_exact = false;
  for (optics::Source& source : each.sources) {
    const optics::View fine = std::exchange(source.view, coarsened(source.view, sitting));
    const glm::dvec3 scale(1.0 * source.view.width / fine.width, 1.0 * source.view.height / fine.height, 1);
    for (int column = 0; column < 4; ++column) source.pixel_from_point[column] *= scale;
  }
}

}  // namespace easels
}  // namespace

Easel::Easel(const Setup& setup, std::shared_ptr<gpu::Device> device, render::RendererOptions options,
             bool survey, Log& log)
    : setup_(setup),
      device_(std::move(device)),
      options_(std::move(options)),
      survey_(survey),
      log_(log),
      plan_(setup),
      compositor_(device_, options_.quality.film == render::Film::radiance),
      projectionist_(setup, device_, options_.quality.film == render::Film::radiance, log) {
  for (const std::string& warning : setup.rig->warnings) log.warn_once(warning, warning);
}

render::Renderer& Easel::renderer_for(const world::Snapshot& world) {
  const BodyKind body = world.ground->planet().body().kind;
  if (std::exchange(body_, body) != body || !renderer_)
    renderer_.emplace(device_, world.ground, options_, log_);
  return *renderer_;
}

render::Target& Easel::nth(std::deque<render::Target>& targets, size_t n) const {
  while (targets.size() <= n) targets.emplace_back(device_);
  return targets[n];
}

std::vector<render::ViewRequest> Easel::plan(const Sitting& sitting, std::span<const Sheet> sheets) {
  const command::Display& display = setup_.scene.settings.display();
  command::require_possible_fov(display);
  const Shot& shot = sitting.moment.shot;
  while (pictures_.size() < sheets.size()) pictures_.push_back({render::Target(device_)});
  std::vector<render::ViewRequest> requests;
  if (is_plain(display) && !sitting.eyes && sitting.pattern == command::PATTERN_NONE) {
    pictures_[0].tiles.clear();
    const optics::View whole = view_from(shot.eye, display, sheets[0].size, *sitting.moment.world);
    shown_ = lay_out(whole, shot, display);
    is_sketched_ = sitting.coarseness > 0;
    requests = panes_.split(
        {easels::coarsened(whole, sitting), is_sketched_ ? &projectionist_.sketch() : &pictures_[0].whole,
         shot.inside, sitting.velocity, survey_},
        shot, display);
    return requests;
  }
  shown_.clear();
  is_sketched_ = false;
  for (size_t n = 0; n < sheets.size(); ++n) {
    pictures_[n].tiles =
        sheets[n].size.x > 0 ? plan_.tiles_of(sitting, sheets[n]) : std::vector<render::TileSources>();
    add_requests(requests, pictures_[n], sitting, sheets[n].size);
  }
  return requests;
}

void Easel::add_requests(std::vector<render::ViewRequest>& requests, Picture& picture, const Sitting& sitting,
                         glm::ivec2 size) {
  const Shot& shot = sitting.moment.shot;
  const bool is_preview = setup_.scene.settings.display().preview();
  size_t parts = 0;
  for (render::TileSources& each : picture.tiles) {
    const std::string name = each.tile.channel ? each.tile.channel->name : "";
    if (each.sources.empty())
      log_.warn_once(
          "unseen " + name,
          fmt::format("channel {} is black, since the eye is not in front of it or its warp shows nothing.",
                      quote(name)));
    const bool has_legend =
        picture.tiles.size() == 1 && each.is_copy() && each.tile.size == size && !is_preview;
    easels::coarsen(each, sitting);
    const bool is_whole = has_legend && each.is_copy();
    for (const optics::Source& source : each.sources) {
      optics::View view = source.view;
      view.eye = {shot.eye.to_parent(view.eye.position),
                  shot.eye.parent_from_body * view.eye.parent_from_body};
      each.pictures.push_back(is_whole ? &picture.whole : &nth(picture.parts, parts++));
      requests.push_back({.view = view,
                          .target = each.pictures.back(),
                          .hidden_entity = shot.inside,
                          .velocity = sitting.velocity,
                          .survey = survey_ && !is_preview,
                          .has_legend = has_legend});
      const std::string side = each.tile.side == 0 ? "" : each.tile.side < 0 ? "left" : "right";
      if (each.is_exact && !is_preview && &picture == &pictures_.front())
        shown_.push_back({fmt::format("{}{}{}", name, name.empty() || side.empty() ? "" : " ", side), view,
                          each.tile.corner});
    }
  }
}

bool Easel::settle(const Sitting& sitting, std::span<const Sheet> sheets,
                   const std::function<bool()>& keep_going) {
  std::vector<render::ViewRequest> requests = plan(sitting, sheets);
  if (requests.empty() || sitting.pattern != command::PATTERN_NONE) return true;
  const Moment& moment = sitting.moment;
  renderer_for(*moment.world).set_pictures(projectionist_.begin_frame(moment, !options_.live, requests));
  return renderer_->settle(*moment.world, moment.utc, requests, keep_going, moment.time);
}

render::FrameStats Easel::draw(const Sitting& sitting, std::span<const Sheet> sheets) {
  std::vector<render::ViewRequest> requests = plan(sitting, sheets);
  const Moment& moment = sitting.moment;
  render::FrameStats stats;
  const bool has_world = sitting.pattern == command::PATTERN_NONE && !requests.empty();
  if (has_world) {
    renderer_for(*moment.world).set_pictures(projectionist_.begin_frame(moment, !options_.live, requests));
    stats = renderer_->draw(*easels::lit_world(sitting), moment.utc, requests, moment.time);
    if (is_sketched_) {
      projectionist_.enlarge_sketch(pictures_[0].whole, sheets[0].size);
      requests[0].view = shown_[0].view;
      requests[0].target = &pictures_[0].whole;
    }
    projectionist_.lay_over_views(requests);
  }
  for (size_t n = 0; n < sheets.size(); ++n) {
    if (!pictures_[n].tiles.empty()) finish(pictures_[n], sitting, sheets[n].size);
  }
  if (has_world && shows_flat_overlays(setup_.scene.settings.display()) && !sitting.eyes &&
      sheets[0].size.x > 0)
    projectionist_.lay_over_picture(pictures_[0].whole, sheets[0].size, renderer_->material_problems());
  return stats;
}

void Easel::finish(Picture& picture, const Sitting& sitting, glm::ivec2 size) {
  const bool has_world = sitting.pattern == command::PATTERN_NONE;
  if (!has_world) compositor_.draw_patterns(picture.tiles, easels::pattern_of(sitting));
  if (!setup_.scene.settings.display().preview()) {
    const bool is_drawn = picture.tiles[0].pictures == std::vector{&picture.whole};
    if (!is_drawn) compositor_.compose(picture.whole, size, picture.tiles, survey_ && has_world);
    return;
  }
  std::vector<render::Projected> projectors;
  for (const render::TileSources& each : picture.tiles) {
    render::Target& own = nth(picture.projectors, projectors.size());
    compositor_.compose(own, each.tile.size, {&each, 1}, false);
    projectors.push_back({each.tile.channel, &own});
  }
  compositor_.assemble(picture.whole, size, projectors, plan_.panorama(), plan_.head_in(sitting.moment));
}

std::vector<optics::Tile> Easel::tiles(size_t n) const {
  std::vector<optics::Tile> tiles(pictures_.at(n).tiles.size());
  std::ranges::transform(pictures_[n].tiles, tiles.begin(), &render::TileSources::tile);
  return tiles;
}

}  // namespace earthrise::runtime
