#include "stage.h"

#include "command/fields.h"
#include "core/error.h"
#include "core/text.h"
#include "record/recording.h"
#include "world/advance.h"

namespace earthrise::python {
namespace {

ui::CameraMode mode_named(const std::string& word) {
  if (word == "cockpit") return ui::CameraMode::cockpit;
  if (word == "chase") return ui::CameraMode::chase;
  if (word == "orbit") return ui::CameraMode::orbit;
  throw InputError("follow={} is no way to follow. Write cockpit, chase or orbit.", quote(word));
}

/// With this UTC at run time 0, as `--time` has it.
std::shared_ptr<const world::Snapshot> dated(std::shared_ptr<const world::Snapshot> state,
                                             const std::string& utc) {
  if (utc.empty()) return state;
  auto copy = std::make_shared<world::Snapshot>(*state);
  copy->calendar = {{}, Utc{runtime::time_command(utc).time().utc().seconds()}, state->calendar.rate};
  return copy;
}

}  // namespace

Stage::Stage(const runtime::Choices& choices, Log& log)
    : log_(log),
      opening_(runtime::open_sources(choices, log)),
      plain_display_(opening_.scene.settings.display()),
      showroom_(runtime::open_showroom(opening_, choices, false, log)),
      rays_(log) {
  if (choices.sources.empty())
    opening_.scene.commands.front().mutable_terrain()->set_body(command::BODY_NONE);
  if (runtime::length_of(opening_)) {
    timeline_.emplace(opening_, false, log);
  } else {
    world_.emplace(runtime::open_world(opening_, log));
  }
  if (opening_.recording) now_ = opening_.recording->length();
  aimed_ = opening_;
}

world::World& Stage::world() {
  if (!world_) {
    throw InputError(
        "a recording, a track or a result plays as it was made, and takes no commands. Give time and "
        "exposure to the Scene itself.");
  }
  return *world_;
}

bool Stage::has(const std::string& name) {
  if (world_) return world_->named(name) != nullptr;
  const query::Scene scene = present(false).value();
  return !name.empty() && std::ranges::count(scene.world().entities, name, &world::Entity::name) > 0;
}

void Stage::apply(command::Command& command) {
  world::World& changed = world();
  present_.reset();
  preview_.reset();
  if (command.has_terrain() || command.has_spice()) return reopen_with(command);
  changed.apply(command, now_);
  changed.wait_for_models();
  has_obeyed_ = true;
  if (const std::string refusal = changed.take_refused_row(); !refusal.empty())
    throw InputError("{}", refusal);
}

void Stage::reopen_with(const command::Command& command) {
  if (has_obeyed_)
    throw InputError("terrain and kernels must come before all other commands. Move this one up.");
  runtime::Setup setup = opening_;
  std::vector<command::Command>& commands = setup.scene.commands;
  if (command.has_terrain() && commands.front().terrain().body() == command::BODY_NONE)
    commands.front().mutable_terrain()->clear_body();
  commands.push_back(command);
  world::World reopened = runtime::open_world(setup, log_);
  studio_.reset();
  world_.emplace(std::move(reopened));
  aimed_ = opening_ = std::move(setup);
}

void Stage::go_to(RunTime time) {
  if (world_ && time < now_) {
    throw InputError("the time cannot go back from {} s to {} s. Make another Scene to start again.",
                     to_seconds(now_), to_seconds(time));
  }
  // What has been said so far held until now.
  if (time > now_) rehearse_to(time - runtime::Rehearsal::step / 2);
  now_ = runtime::time_within(opening_, to_seconds(time), "the step", log_);
  present_.reset();
}

void Stage::rehearse_to(RunTime time) {
  if (!world_ || !runtime::needs_rehearsal(opening_.scene.settings, world_->state())) return;
  has_obeyed_ = true;
  (rehearsal_ ? *rehearsal_ : rehearsal_.emplace(opening_.scene.settings, log_)).go_to(*world_, time);
}

world::World& Stage::world_for_picture(RunTime time) {
  present_.reset();
  if (now_ > RunTime(0) || time == now_ ||
      !runtime::needs_rehearsal(opening_.scene.settings, world_.value().state()))
    return rehearse_to(time), *world_;
  if (!preview_ || preview_rehearsal_->is_past(time)) {
    preview_ = world_;
    preview_->part_from_copies();
    preview_rehearsal_.emplace(opening_.scene.settings, log_);
  }
  preview_rehearsal_->go_to(*preview_, time);
  return *preview_;
}

std::optional<query::Scene> Stage::present(const std::atomic<bool>& stop) {
  if (present_) return present_;
  rehearse_to(now_);
  if (world_) return present_.emplace(rays_, world::advanced_to(world_->snapshot(), now_, log_), now_);
  if (const auto moment = timeline_->at(now_, [&] { return !stop; }))
    present_.emplace(rays_, moment->world, now_);
  return present_;
}

void Stage::aim(const Take& take) {
  command::Display& display = *aimed_.scene.settings.mutable_display();
  display = take.camera ? plain_display_ : opening_.scene.settings.display();
  for (const auto& [word, text] : take.display) command::set_field(display, word, text);
  aimed_.camera = take.camera || !take.follow.empty() ? take.camera : opening_.camera;
  aimed_.follow = take.follow.empty() ? opening_.follow : mode_named(take.follow);
  aimed_.is_follow_chosen = opening_.is_follow_chosen || !take.follow.empty();
  aimed_.start = WallClock::now();
}

std::optional<runtime::Moment> Stage::moment_of(const Take& take, const std::atomic<bool>& stop) {
  const RunTime time = runtime::time_within(opening_, to_seconds(take.time), "at", log_);
  std::optional<runtime::Moment> moment;
  if (world_) {
    moment = {time, world::advanced_to(dated(world_for_picture(time).snapshot(), take.utc), time, log_,
                                       {runtime::smoothing_of(plain_display_)})};
  } else {
    moment = timeline_->at(time, [&] { return !stop; });
    if (!moment) return {};
    moment->world = dated(moment->world, take.utc);
  }
  const world::Snapshot& state = *moment->world;
  runtime::take_size_of_camera(aimed_, state.views.get());
  moment->shot = director_.shot_of(aimed_, state, time);
  const bool is_aimed_here = world_ || take.camera || !take.follow.empty();

  if (const std::optional<Utc> utc = state.utc_at(time)) {
    moment->utc = *utc;
  } else if (is_aimed_here && !(opening_.recording && opening_.recording->hour_at({}))) {
    if (!hour_ || !take.keeps_hour) hour_ = runtime::first_time(aimed_, state, moment->shot.eye);
    moment->utc = *hour_;
  }
  return moment;
}

std::optional<runtime::Still> Stage::take(const Take& take, const std::atomic<bool>& stop) {
  aim(take);
  const std::optional<runtime::Moment> moment = moment_of(take, stop);
  if (!moment) return {};
  const command::Display& display = aimed_.scene.settings.display();
  const int quality = display.has_quality() ? display.quality() : -1;
  if (std::exchange(quality_, quality) != quality || !studio_)
    studio_.emplace(aimed_, runtime::StillRequest{.survey = true}, log_);
  return studio_->take(*moment, stop);
}

}  // namespace earthrise::python
