#include "runtime/viewer.h"

#include "core/error.h"
#include "core/processor_time.h"
#include "runtime/hub.h"
#include "runtime/lockstep.h"
#include "runtime/outlets.h"
#include "runtime/player.h"
#include "world/advance.h"

namespace earthrise::runtime {
namespace {

/// Beyond this, a guess at where things will be is worse than a late picture.
constexpr std::chrono::milliseconds longest_lead(50);

WallClock::time_point in_a_moment() { return WallClock::now() + std::chrono::seconds(3); }

double ms_since(WallClock::time_point then) { return 1000 * to_seconds(WallClock::now() - then); }

}  // namespace

bool can_open_window() { return display::has_display(); }

Viewer::Viewer(const Setup& setup, bool headless, Log& log)
    : log_(log),
      setup_(setup),
      leading_(setup.leads() ? std::make_unique<Lead>(setup, log) : nullptr),
      hub_(setup.is_replay() || setup.follows()
               ? nullptr
               : std::make_unique<Hub>(setup, log, leading_ ? leading_->link().journal() : nullptr)),
      player_(hub_ || setup.follows() ? nullptr : std::make_unique<Player>(setup, log)),
      follower_(setup.follows() ? std::make_unique<Follower>(setup, log) : nullptr),
      outlets_(leading_ && !setup.cluster->draws ? nullptr
                                                 : std::make_unique<Outlets>(setup_, headless, log)),
      eye_(std::make_unique<Eye>(setup, *first_world(), log)),
      pattern_(setup.scene.settings.display().pattern()) {
  if (outlets_)
    report_ = {.device = gpu::name_of(outlets_->device()), .quality = std::string(outlets_->quality())};
  if (setup.held_rate) governor_.emplace(*setup.held_rate);
  if (!setup.trace.empty()) profile_.emplace(setup.trace, setup.start, log);
  if (hub_) hub_->start(!leading_);
}

Viewer::~Viewer() = default;

std::shared_ptr<const world::Snapshot> Viewer::first_world() {
  if (follower_) return follower_->first_world();
  return player_ ? player_->moment().world : world::advanced_to(hub_->intake().snapshot(), {}, log_);
}

link::Status Viewer::links() const { return hub_ ? hub_->status() : link::Status(); }

bool Viewer::must_reopen() const { return hub_ && hub_->must_reopen(); }

std::optional<CameraPlace> Viewer::own_place() const {
  if (!report_.snapshot || eye_->mode() != ui::CameraMode::free) return {};
  const glm::dvec3 place = numbers_of_place(*report_.snapshot, eye_->pose().position);
  return CameraPlace{{place.x, place.y}, place.z, attitude_in(*report_.snapshot, eye_->pose())};
}

void Viewer::apply(const command::Command& command) {
  if (hub_) hub_->intake().apply(command);
}

void Viewer::show(const std::shared_ptr<Take>& take) {
  if (take == take_) return;
  if (leading_)
    return log_.warn_once("take", "a cluster shows only clients in real-time mode, on the scene's terrain.");
  finish_frames(0);
  const Setup setup = take ? take->setup_to_play() : setup_;
  player_ = take ? std::make_unique<Player>(setup, log_) : nullptr;
  take_ = take;
  outlets_->show(take);
  eye_ = std::make_unique<Eye>(setup, *first_world(), log_);
}

std::optional<FrameCost> Viewer::frame() {
  const double cpu_before = thread_cpu_ms();
  if (hub_) show(hub_->take());
  const bool is_shown = outlets_ && outlets_->begin_frame();
  // Hosts that wait for replies, and the rest of a cluster, must go on while the window is hidden.
  if (!is_shown && !setup_.cluster) {
    finish_frames(0);
    if (hub_) hub_->intake().frame_done(hub_->intake().latest(), true);
    if (take_) take_->note_drawn(take_->head().revision);
    if (hub_) hub_->tick();
    return {};
  }
  WallClock::time_point begun = WallClock::now();
  const double dt = to_seconds(begun - last_begun_.value_or(begun));
  last_begun_ = begun;
  if (profile_) profile_->begin_frame();

  const UserInput user = outlets_ ? outlets_->input() : UserInput();
  if (user.pressed(Key::p))
    pattern_ = static_cast<command::Pattern>((pattern_ + 1) % command::Pattern_ARRAYSIZE);
  if (leading_) leading_->link().listen();
  const std::optional<Sitting> sitting = follower_ ? take_from_leader(dt)
                                         : player_ ? take_replay(user, dt)
                                                   : take_live(user, dt);
  // Scripts work while this frame is drawn, so that the next has all that they did.
  if (hub_) hub_->tick();
  if (!sitting) return {};
  lap(follower_ ? "wait for the leader" : "world");
  if (follower_) begun = WallClock::now();
  world::Footings::Known footings = footings_.take_given();
  if (leading_) leading_->send(*sitting, std::move(footings));
  report_.snapshot = sitting->moment.world;
  report_.eye = sitting->moment.shot.eye;
  report_.time = sitting->moment.time;
  report_.utc = sitting->moment.utc;
  report_.resolution = fineness_of(sitting->coarseness);
  if (is_shown) draw(*sitting);
  if (setup_.cluster) swap_together();
  // What follows may wait for the display, which no coarser picture would help.
  if (governor_ && outlets_) gpu::wait_for(outlets_->device(), gpu::last_ticket(outlets_->device()));
  if (governor_) governor_->note(ms_since(begun));
  if (is_shown) end_frame(dt);
  lap("panel and present");

  input_.snapshot = report_.snapshot;
  in_flight_.push_back({outlets_ ? gpu::last_ticket(outlets_->device()) : 0, begun, std::exchange(input_, {}),
                        report_.last_frame.settled(), take_ ? player_->moment().revision : 0});
  finish_frames(std::max(setup_.scene.settings.display().frames_in_flight(), 1) - 1);
  const FrameCost cost{thread_cpu_ms() - cpu_before};
  report_.cpu_ms.add(cost.cpu_ms);
  if (profile_) profile_->end_frame(report_.last_frame, report_.resolution);
  return cost;
}

void Viewer::lap(std::string_view name) {
  if (profile_) profile_->lap(name);
}

Sitting Viewer::sitting_of(Moment moment) const {
  moment.shot.eye = eye_->pose();
  moment.shot.inside = eye_->inside();
  return {std::move(moment), eye_->velocity(), eye_->shines(), pattern_,
          governor_ ? governor_->coarseness() : 0};
}

Sitting Viewer::take_live(const UserInput& input, double dt) {
  input_ = hub_->intake().latest([&](const world::World& world) {
    if (leading_) leading_->link().take_changes(world);
  });
  const RunTime now = WallClock::now() - setup_.start;
  const RunTime time = now + lead_;
  const auto world = world::advanced_to(input_.snapshot, time, log_,
                                        {smoothing_of(setup_.scene.settings.display()), &footings_});
  const Shot shot =
      local_shot(setup_, *world, time).value_or(Shot{.insets = insets_of(setup_, *world, time)});
  if (shot.pane) {
    eye_->update(*world, shot, input, dt);
  } else {
    eye_->update(*world, input, dt);
  }
  const Utc utc = eye_->utc(*world, time);
  if (!world->calendar.utc) hub_->note_hour(now, utc);
  return sitting_of({time, world, utc, shot});
}

Sitting Viewer::take_replay(const UserInput& input, double dt) {
  player_->advance(dt);
  const Moment& moment = player_->moment();
  eye_->update(*moment.world, moment.shot, input, dt);
  return sitting_of(moment);
}

std::optional<Sitting> Viewer::take_from_leader(double dt) {
  std::optional<Sitting> sitting = follower_->next();
  if (!sitting) return {};
  eye_->update(*sitting->moment.world, sitting->moment.shot, {}, dt);
  // Only now is it known what to load.
  if (!report_.snapshot)
    outlets_->settle(*sitting, [deadline = in_a_moment()] { return WallClock::now() < deadline; });
  if (pattern_ != command::PATTERN_NONE) sitting->pattern = pattern_;
  return sitting;
}

void Viewer::draw(const Sitting& sitting) {
  if (const std::string flaw = missing_camera(setup_, *sitting.moment.world); !flaw.empty())
    log_.warn_once("camera", flaw);
  report_.last_frame = outlets_->draw(sitting);
  report_.views = outlets_->easel().shown();
  has_picture_ = true;
  lap("record and submit");
  if (profile_ && sitting.pattern == command::PATTERN_NONE)
    profile_->add_passes(outlets_->easel().pass_times());
  lap("wait for the device");
}

void Viewer::swap_together() {
  if (outlets_) gpu::wait_for(outlets_->device(), gpu::last_ticket(outlets_->device()));
  const WallClock::time_point drawn = WallClock::now();
  follower_ ? follower_->meet() : leading_->link().meet();
  lap("barrier");
  report_.barrier_ms.add(ms_since(drawn));
  if (leading_) report_.cluster = leading_->link().status();
}

void Viewer::end_frame(double dt) {
  if (!outlets_->has_audience()) return;
  const auto [deeds, playhead] = outlets_->end_frame(
      report_, links(), player_ ? std::optional(player_->playhead()) : std::nullopt, *eye_, dt);
  world::Deeds for_world{.happenings = deeds.happenings};
  for (const command::Command& command : deeds.commands)
    player_&& command.has_time() ? player_->obey(command.time()) : for_world.commands.push_back(command);
  if (player_) player_->obey(playhead);
  if (hub_) hub_->obey(for_world);
}

void Viewer::finish_frames(size_t leave, std::optional<WallClock::time_point> deadline) {
  for (; in_flight_.size() > leave; in_flight_.pop_front()) {
    const InFlight& frame = in_flight_.front();
    if (outlets_ && !gpu::wait_for(outlets_->device(), frame.ticket,
                                   deadline ? *deadline - WallClock::now() : RunTime::max()))
      return;
    if (hub_) hub_->intake().frame_done(take_ ? hub_->intake().latest() : frame.input, frame.settled);
    if (take_) take_->note_drawn(frame.revision);
    // It changes slowly, since each change shows as a step in the motion.
    lead_ += (std::min<RunTime>(WallClock::now() - frame.begun, longest_lead) - lead_) / 32;
    report_.frame_ms.add(ms_since(frame.begun));
    for (const WallClock::time_point arrival : frame.input.arrivals)
      report_.latency_ms.add(ms_since(arrival));
    if (!report_.first_frame_s) report_.first_frame_s = ms_since(setup_.start) / 1000;
    if (!report_.settled_s && frame.settled) report_.settled_s = ms_since(setup_.start) / 1000;
  }
}

void Viewer::load_view(const std::function<bool()>& keep_going) {
  if (player_) player_->catch_up(keep_going);
  if (!outlets_ || follower_) return;
  if (player_) return outlets_->settle(take_replay({}, 0), keep_going);
  const auto world = hub_->intake().snapshot();
  const RunTime now = WallClock::now() - setup_.start;
  outlets_->settle(sitting_of({now, world, eye_->utc(*world, now)}), keep_going);
}

void Viewer::say_ready() {
  log_.say(fmt::format("ready: {}{}{}{}", outlets_ ? outlets_->description() : "drawing nothing",
                       listening_on(links()),
                       leading_ ? ", leading on " + to_string(leading_->link().status().address) : "",
                       outlets_ ? outlets_->address() : ""));
}

void Viewer::run(const Pace& pace, const std::atomic<bool>& stop) {
  const auto over = [&] {
    return stop || (outlets_ && outlets_->closed()) || (follower_ && follower_->is_dismissed()) ||
           must_reopen();
  };
  const bool has_audience = outlets_ && outlets_->has_audience();
  const auto played_out = [&] {
    return hub_ ? pace.serves_once && hub_->has_served()
                : player_ && !has_audience && !pace.duration && player_->has_played_out();
  };
  // Its leader paces a node.
  const RunTime period = follower_ ? RunTime(0) : from_seconds(1 / pace.rate);
  // Terrain loads much sooner with nothing being drawn, and the first frame is then worth seeing.
  load_view([&, deadline = in_a_moment()] { return !stop && WallClock::now() < deadline; });
  // A node may never hear from a leader, nor a headset be put on.
  const auto waited_out = [&, since = WallClock::now()] {
    return (follower_ || setup_.has_headset) && pace.duration &&
           to_seconds(WallClock::now() - since) >= *pace.duration;
  };
  while (!frame() && !over()) {
    if (waited_out()) throw InputError("there was nothing to draw within --duration. Give it longer.");
    std::this_thread::sleep_for(period);
  }
  finish_frames(0);
  if (report_.first_frame_s) say_ready();

  const WallClock::time_point first = WallClock::now();
  // A replay must not skip the time that the first frame took.
  last_begun_ = first;
  const WallClock::time_point end =
      pace.duration ? first + from_seconds(*pace.duration) : WallClock::time_point::max();
  // The last frame begins after the end, so that it has every datagram that came before.
  bool last = false;
  for (WallClock::time_point due = first; !last;) {
    finish_frames(0, std::min(due, end));
    std::this_thread::sleep_until(std::min(due, end));
    due = std::max(due + period, WallClock::now());
    last = over() || played_out() || WallClock::now() >= end;
    if (frame() && pace.on_frame) pace.on_frame(report_);
  }
  if (hub_) hub_->finish();
  if (take_ && !has_audience) player_->obey(ui::PlayheadChange{.time = to_seconds(take_->head().time)});
  if (player_) {
    const auto keep_going = [&, deadline = in_a_moment()] { return !over() || WallClock::now() < deadline; };
    player_->obey(ui::PlayheadChange{.is_paused = true});
    player_->catch_up(keep_going);
    if (pace.settles_at_the_end) load_view(keep_going);
    frame();
  }
  finish_frames(0);
  if (outlets_) require_valid_use(outlets_->device());
}

const Report& Viewer::report() {
  finish_frames(0);
  report_.datagrams = links().counters;
  return report_;
}

media::Image Viewer::last_picture() {
  finish_frames(0);
  if (!has_picture_ || !outlets_->easel().picture().images())
    throw InputError("no frame was drawn, so there is no screenshot.");
  return outlets_->easel().picture().read_picture();
}

}  // namespace earthrise::runtime
