#include "runtime/desktop.h"

#include "core/error.h"
#include "media/image_file.h"
#include "optics/channels/screen.h"
#include "runtime/displays.h"
#include "runtime/knobs.h"
#include "runtime/showroom.h"
#include "runtime/take.h"
#include "terrain/surface/layers.h"

namespace earthrise::runtime {
namespace {

std::optional<command::Command> command_for(ui::TimeChange change, const Report& report) {
  if (!change.utc && !change.rate) return {};
  // Until the world has a time, the viewer holds an hour of its own choosing, which the user then sets out
  // from.
  if (!report.snapshot->calendar.utc) change = {change.utc.value_or(report.utc), change.rate.value_or(0)};
  command::Command command;
  if (change.utc) command.mutable_time()->mutable_utc()->set_seconds(change.utc->seconds);
  if (change.rate) command.mutable_time()->set_rate(*change.rate);
  return command;
}

/// With its height above sea level; or else x, y and z.
Geodetic place_shown(const world::Snapshot& world, const Pose& pose) {
  const glm::dvec3 place = numbers_of_place(world, pose.position);
  return {{place.x, place.y}, place.z};
}

std::string name_of(const Keystroke& stroke) {
  if (const char32_t* character = std::get_if<char32_t>(&stroke))
    return std::filesystem::path(std::u32string(1, *character)).string();
  const std::map<Key, std::string> names{{Key::left, "left"},
                                         {Key::right, "right"},
                                         {Key::up, "up"},
                                         {Key::down, "down"},
                                         {Key::enter, "enter"}};
  return names.contains(std::get<Key>(stroke)) ? names.at(std::get<Key>(stroke)) : "";
}

display::WindowSpec spec_of(const command::Window& given, const Setup& setup) {
  const std::string name = given.has_name()  ? given.name()
                           : setup.follows() ? setup.cluster.value().terms.name
                                             : "";
  return {name.empty() ? "Earthrise" : "Earthrise " + name,
          optics::size_of(given.size()),
          given.monitor(),
          given.has_position() ? std::optional(glm::ivec2(given.position().x(), given.position().y()))
                               : std::nullopt,
          given.fullscreen(),
          given.border() || !given.has_border()};
}

}  // namespace

void add_keys(const UserInput& input, world::Deeds& deeds) {
  for (const Keystroke& stroke : input.typed) {
    if (std::string name = name_of(stroke); !name.empty())
      deeds.happenings.push_back({world::Happening::key, std::move(name)});
  }
}

Desktop::Pane::Pane(const display::WindowSystem& system, const command::Window& given,
                    const std::shared_ptr<gpu::Device>& device, const Setup& setup, Log& log)
    : window(system, spec_of(given, setup)),
      presenter(device, window,
                static_cast<display::PresentMode>(setup.scene.settings.display().present_mode()), log),
      sheet{optics::size_of(given.size()), given.name()} {}

Desktop::Desktop(const Setup& setup, const display::WindowSystem& system,
                 const std::shared_ptr<gpu::Device>& device, Log& log)
    : log_(log),
      half_width_(view_from({}, setup.scene.settings.display(), {1, 1}).frustum.right),
      is_showroom_(orbits_from_camera(setup) && !setup.is_replay()),
      system_(system),
      workbench_(setup, log),
      has_overlays_(shows_flat_overlays(setup.scene.settings.display())),
      can_change_(!setup.is_replay() && !setup.follows()),
      has_projectors_(!setup.rig->members.empty() && !setup.scene.settings.display().preview()) {
  for (const command::Window& given : windows_of(setup)) {
    try {
      panes_.emplace_back(system, given, device, setup, log);
    } catch (const InputError& error) {
      throw InputError("{}{}{}", given.named_at(), given.has_named_at() ? ": " : "", error.what());
    }
  }
  if (!setup.follows()) touch_panels_.emplace(system, device, log);
  if (!setup.meshes.empty()) adjustment_.emplace(setup, log);
}

std::vector<Sheet> Desktop::last_sheets() const {
  std::vector<Sheet> sheets(panes_.size());
  std::ranges::transform(panes_, sheets.begin(), &Pane::sheet);
  return sheets;
}

std::vector<Sheet> Desktop::begin_frame() {
  system_.poll();
  for (Pane& pane : panes_) {
    pane.input = pane.window.take_input();
    &pane == &panes_.front() ? void(input_ = pane.input) : input_.add(pane.input);
    closed_ |= pane.window.close_requested();
    if (pane.input.pressed(Key::f11)) pane.window.toggle_full_screen();
    pane.window.show_pointer(!has_projectors_ || !pane.window.is_full_screen() || panel_shown_ ||
                             adjustment_);
  }
  closed_ |= input_.pressed(Key::escape) && !keys_captured_;
  if (input_.pressed(Key::f1) && !adjustment_) panel_shown_ = !panel_shown_;
  camera_input_ = input_;
  if (keys_captured_) camera_input_.held_keys = camera_input_.pressed_keys = {};
  if (mouse_captured_ || workbench_.wants_mouse(input_))
    camera_input_.drag_x = camera_input_.drag_y = camera_input_.wheel = 0;
  if (adjustment_)
    camera_input_ = {.pressed_keys = size_t{input_.pressed(Key::p)} << static_cast<size_t>(Key::p)};

  std::vector<Sheet> sheets;
  for (Pane& pane : panes_) {
    const std::optional<glm::ivec2> size = closed_ ? std::nullopt : pane.presenter.acquire();
    pane.is_ready = size.has_value();
    pane.sheet.size = size.value_or(pane.sheet.size);
    sheets.push_back({size.value_or(glm::ivec2(0)), pane.sheet.window});
  }
  return sheets;
}

Desktop::Wishes Desktop::end_frame(Easel& easel, const Report& report, const link::Status& links,
                                   const std::optional<ui::Playhead>& playhead, Eye& eye, double dt) {
  constexpr size_t frames_plotted = 120;
  if (dt > 0) recent_ms_.push_back(static_cast<float>(1000 * dt));
  if (recent_ms_.size() > frames_plotted) recent_ms_.pop_front();

  Wishes wishes;
  if (playhead && !keys_captured_) wishes.playhead = ui::playhead_keys(input_, *playhead);
  const ui::PanelResult asked = panel_shown_ || workbench_.state()
                                    ? draw_panel(report, links, playhead, eye, dt, wishes)
                                    : ui::PanelResult();
  if (is_showroom_)
    eye.set_aside(panel_shown_ ? half_width_ * (1 - ui::share_beside_panel(panes_[0].sheet.size.x)) : 0);
  for (size_t n = 0; n < panes_.size(); ++n) {
    Pane& pane = panes_[n];
    if (!pane.is_ready) continue;
    pane.presenter.present(easel.picture(n), adjustment_ ? adjustment_->update(pane.input, easel, n)
                                             : n == 0    ? asked.overlay
                                                         : media::DrawList());
  }
  mouse_captured_ = asked.mouse_captured;
  keys_captured_ = asked.keys_captured;
  if (asked.camera) eye.set_mode(*asked.camera);
  if (asked.toggle_headlamp) eye.toggle_headlamp();
  if (asked.toggle_full_screen) panes_[0].window.toggle_full_screen();
  if ((asked.screenshot || input_.pressed(Key::f12)) && panes_[0].is_ready) save_screenshot(easel.picture());
  if (asked.save_recording || asked.save_video) save_take(asked.save_video);
  if (!adjustment_) work_bench(easel, report, eye, asked, wishes.deeds);
  if (!keys_captured_) add_keys(input_, wishes.deeds);
  return wishes;
}

void Desktop::work_bench(Easel& easel, const Report& report, const Eye& eye, const ui::PanelResult& asked,
                         world::Deeds& deeds) {
  UserInput input = input_;
  if (keys_captured_) input.pressed_keys = {};
  if (asked.mouse_captured) input.pressed_at.reset(), input.mouse_x = input.mouse_y = -1e6;
  Workbench::Frame frame{.world = report.snapshot,
                         .size = has_overlays_ ? panes_[0].sheet.size : glm::ivec2(0),
                         .can_change = can_change_};
  if (!report.views.empty())
    frame.sight = {report.snapshot, report.time, report.views[0].view, report.views[0].corner, eye.inside()};
  world::Deeds done = workbench_.update(std::move(frame), input, asked.edit);
  if (touch_panels_) touch_panels_->update(*report.snapshot, easel, can_change_ ? &done : nullptr);
  std::ranges::move(done.commands, std::back_inserter(deeds.commands));
  deeds.happenings = std::move(done.happenings);
}

void Desktop::save_take(bool as_video) {
  if (is_saving_take_.exchange(true)) return log_.warn("the last recording or video is still being saved.");
  saving_take_ = std::jthread([this, as_video, take = take_, size = panes_[0].sheet.size] {
    const std::filesystem::path file = unused_name(as_video ? ".mp4" : ".rec");
    log_.say("earthrise: writing " + file.string());
    try {
      take->save(file, as_video ? std::optional(link::native::VideoWish{size}) : std::nullopt).get();
      log_.say("earthrise: wrote " + file.string());
    } catch (const std::exception& error) {
      log_.warn(error.what());
    }
    is_saving_take_ = false;
  });
}

ui::PanelResult Desktop::draw_panel(const Report& report, const link::Status& links,
                                    const std::optional<ui::Playhead>& playhead, Eye& eye, double dt,
                                    Wishes& wishes) {
  const world::Snapshot& world = *report.snapshot;
  ui::PanelState state = panel_state(report, links, eye);
  state.playhead = playhead;
  state.edit = workbench_.state();
  state.is_shown = panel_shown_;
  state.is_in_the_way = workbench_.has_overlay_left_of(std::min(0.5 * panes_[0].sheet.size.x, 440.0));
  // Nothing changes the world of a replay.
  std::optional<Knobs> knobs;
  if (!playhead) {
    if (const auto id = eye.followed()) state.knobs = knobs.emplace(world.entities[*id], report.time).list();
    state.terrains.resize(world.terrains.size());
    std::ranges::transform(world.terrains, state.terrains.begin(), &world::TerrainName::name);
    state.terrain = world.terrain;
    if (world.has_planet && world.ground->planet().body().kind == BodyKind::earth)
      state.weather = world.environment.weather ? *world.environment.weather : command::Weather();
  }
  ui::PanelResult asked = panel_.draw(input_, panes_[0].sheet.size.x, panes_[0].sheet.size.y, dt, state);
  if (asked.follow) eye.follow(state.entities[*asked.follow].id);
  if (asked.playhead.time || asked.playhead.speed || asked.playhead.is_paused)
    wishes.playhead = asked.playhead;
  std::vector<command::Command>& commands = wishes.deeds.commands;
  if (const auto command = knobs ? knobs->command_for(asked.model) : std::nullopt)
    commands.push_back(*command);
  if (const auto command = command_for(asked.time, report)) commands.push_back(*command);
  if (asked.weather) *commands.emplace_back().mutable_weather() = *asked.weather;
  if (asked.terrain) commands.emplace_back().mutable_use_terrain()->set_name(state.terrains[*asked.terrain]);
  return asked;
}

ui::PanelState Desktop::panel_state(const Report& report, const link::Status& links, const Eye& eye) const {
  const terrain::Ground& ground = *report.snapshot->ground;
  const Planet& planet = ground.planet();
  const Geodetic place = place_shown(*report.snapshot, eye.pose());
  ui::PanelState state{
      .is_showroom = is_showroom_,
      .has_planet = report.snapshot->has_planet,
      .can_save = take_ != nullptr,
      .camera = eye.mode(),
      .headlamp = eye.shines(),
      .eye = place.where,
      .eye_height = place.height,
      .utc = report.utc,
      .time_rate = report.snapshot->calendar.utc ? report.snapshot->calendar.rate : 0,
      .received = links.counters.received,
      .rejected = links.counters.rejected,
      .frame_ms = {recent_ms_.begin(), recent_ms_.end()},
      .tiles_drawn = report.last_frame.tiles,
      .tiles_loading = 4 * static_cast<size_t>(report.last_frame.missing + report.last_frame.stand_ins),
      .memory_bytes = report.last_frame.tile_bytes + ground.layers().bytes_in_memory(),
      .device = report.device,
      .quality = report.quality};
  if (report.latency_ms.count() > 0) state.latency_ms = report.latency_ms.quantile(0.5);
  for (const world::Entity& entity : report.snapshot->entities) {
    if (entity.is_removed) continue;
    if (eye.followed() == entity.id) state.followed = state.entities.size();
    ui::PanelState::Entity& row = state.entities.emplace_back(
        ui::PanelState::Entity{.name = entity.name, .index = entity.index, .id = entity.id});
    if (!entity.placed) continue;
    const Geodetic at = place_shown(*report.snapshot, entity.pose);
    row = {entity.name,
           entity.index,
           at.where,
           at.height,
           attitude_of(planet.body(), entity.pose).heading,
           glm::length(entity.velocity),
           entity.id};
  }
  for (const cluster::NodeStatus& node :
       report.cluster ? report.cluster->nodes : std::vector<cluster::NodeStatus>()) {
    state.nodes.emplace_back(node.name, fmt::format("{}, {:.1f} ms{}", word_for(node.state), node.frame_ms,
                                                    node.differences.empty() ? "" : ", differs"));
  }
  for (const link::LinkState& link : links.links) {
    state.links.push_back({link.protocol + "://" + net::to_string(link.address), link.datagrams});
    if (link.last_arrival)
      state.links.back().seconds_since_last = to_seconds(WallClock::now() - *link.last_arrival);
  }
  return state;
}

void Desktop::save_screenshot(const render::Target& target) {
  saving_ = {};
  saving_ = std::jthread([picture = target.read_picture(), &log = log_] {
    const std::filesystem::path file = unused_name(".png");
    try {
      media::write_png(file, picture);
      log.say("earthrise: wrote " + file.string());
    } catch (const InputError& error) {
      log.warn(error.what());
    }
  });
}

}  // namespace earthrise::runtime
