#include "runtime/viewer.h"

#include <ctime>

#include "core/error.h"
#include "runtime/desktop.h"
#include "runtime/headlamp.h"
#include "runtime/hub.h"
#include "runtime/player.h"
#include "world/advance.h"

namespace earthrise::runtime {
namespace {

double thread_cpu_ms() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

/// Beyond this, a guess at where things will be is worse than a late picture.
constexpr std::chrono::milliseconds longest_lead(50);

double ms_since(WallClock::time_point then) { return 1000 * to_seconds(WallClock::now() - then); }

std::string listening_on(const link::Status& status) {
  std::string text;
  for (const link::LinkState& link : status.links)
    text += fmt::format(", listening on {}://{}", link.protocol, net::to_string(link.address));
  return text;
}

}  // namespace

bool can_open_window() { return display::has_display(); }

std::string serve_undrawn(const Setup& setup, const Pace& pace, const std::atomic<bool>& stop, Log& log) {
  Hub hub(setup, log);
  hub.start(false);
  log.say("ready: drawing nothing" + listening_on(hub.status()));
  const WallClock::time_point first = WallClock::now();
  while (!stop && !(pace.serves_once && hub.has_served()) &&
         !(pace.duration && to_seconds(WallClock::now() - first) >= *pace.duration)) {
    // Hosts wait for the replies that follow a frame.
    hub.intake().frame_done(hub.intake().latest());
    std::this_thread::sleep_for(from_seconds(1 / Pace().rate));
  }
  hub.finish();
  Report report{.datagrams = hub.status().counters};
  const auto note = [&](world::World& world, RunTime now) {
    report.snapshot = world::advanced_to(world.snapshot(), now, log);
    report.time = now;
  };
  if (const std::shared_ptr<Take> take = hub.take()) {
    take->with_world(note);
  } else {
    hub.intake().with_world(note);
  }
  report.eye = first_view(setup, *report.snapshot, true);
  report.utc = report.snapshot->utc_at(report.time).value_or(first_time(setup, *report.snapshot, report.eye));
  return to_json(report);
}

Viewer::Viewer(const Setup& setup, bool headless, Log& log)
    : log_(log),
      setup_(setup),
      display_(setup.scene.settings.display()),
      hub_(setup.is_replay() ? nullptr : std::make_unique<Hub>(setup, log)),
      player_(hub_ ? nullptr : std::make_unique<Player>(setup, log)),
      desktop_(headless ? nullptr : std::make_unique<Desktop>(setup, log)),
      device_(headless ? gpu::open_device(setup.device, log) : desktop_->device()),
      options_(renderer_options(display_, *device_, true)),
      eye_(std::make_unique<Eye>(setup, *first_world(), log)),
      target_(device_),
      body_(first_world()->ground->planet().body().kind),
      renderer_(std::make_unique<render::Renderer>(device_, first_world()->ground, options_, log)),
      report_{.device = gpu::name_of(*device_), .quality = std::string(options_.quality.name)} {
  if (hub_) hub_->start(true);
}

Viewer::~Viewer() = default;

std::shared_ptr<const world::Snapshot> Viewer::first_world() {
  return player_ ? player_->moment().world : world::advanced_to(hub_->intake().snapshot(), {}, log_);
}

link::Status Viewer::links() const { return hub_ ? hub_->status() : link::Status(); }

void Viewer::apply(const command::Command& command) {
  if (hub_) hub_->intake().apply(command);
}

void Viewer::show(const std::shared_ptr<Take>& take) {
  if (take == take_) return;
  finish_frames(0);
  const Setup setup = take ? take->setup_to_play() : setup_;
  player_ = take ? std::make_unique<Player>(setup, log_) : nullptr;
  take_ = take;
  if (desktop_) desktop_->show(take);
  const auto world = first_world();
  eye_ = std::make_unique<Eye>(setup, *world, log_);
  if (std::exchange(body_, world->ground->planet().body().kind) == world->ground->planet().body().kind)
    return;
  renderer_.reset();
  renderer_ = std::make_unique<render::Renderer>(device_, world->ground, options_, log_);
}

std::vector<render::ViewRequest> Viewer::views_of(const world::Snapshot& snapshot, render::Target* target) {
  if (const std::string flaw = missing_camera(setup_, snapshot); !flaw.empty())
    log_.warn_once("camera", flaw);
  return panes_.split(
      {view_from(eye_->pose(), display_, last_size_, snapshot), target, eye_->inside(), eye_->velocity()},
      shot_, display_);
}

std::optional<FrameCost> Viewer::frame() {
  const double cpu_before = thread_cpu_ms();
  if (hub_) show(hub_->take());
  const std::optional<glm::ivec2> size = desktop_ ? desktop_->begin_frame() : picture_size(display_);
  if (!size) {
    // A host that waits for replies must go on while the window is hidden.
    finish_frames(0);
    if (hub_) hub_->intake().frame_done(hub_->intake().latest(), true);
    if (take_) take_->note_drawn(take_->head().revision);
    return {};
  }
  const WallClock::time_point begun = WallClock::now();
  const double dt = to_seconds(begun - last_begun_.value_or(begun));
  last_begun_ = begun;

  const UserInput user = desktop_ ? desktop_->camera_input() : UserInput();
  link::FrameInput input = player_ ? take_replay(user, dt) : take_live(user, dt);
  report_.snapshot = input.snapshot;
  report_.eye = eye_->pose();
  last_size_ = *size;
  const auto lit = eye_->shines() ? with_headlamp(*input.snapshot, eye_->pose()) : input.snapshot;
  report_.last_frame = renderer_->draw(*lit, report_.utc, views_of(*lit, &target_), report_.time);
  report_.views = panes_.shown();
  if (desktop_) end_frame_in_window(dt);

  in_flight_.push_back({gpu::last_ticket(*device_), begun, std::move(input), report_.last_frame.settled(),
                        take_ ? player_->moment().revision : 0});
  finish_frames(std::max(display_.frames_in_flight(), 1) - 1);
  const FrameCost cost{ms_since(begun), thread_cpu_ms() - cpu_before};
  report_.cpu_ms.add(cost.cpu_ms);
  return cost;
}

link::FrameInput Viewer::take_live(const UserInput& input, double dt) {
  link::FrameInput taken = hub_->intake().latest();
  const RunTime now = WallClock::now() - setup_.start;
  report_.time = now + lead_;
  taken.snapshot =
      world::advanced_to(taken.snapshot, report_.time, log_, {smoothing_of(display_), &footings_});
  shot_ = local_shot(setup_, *taken.snapshot, report_.time)
              .value_or(Shot{.insets = insets_of(setup_, *taken.snapshot, report_.time)});
  if (shot_.pane) {
    eye_->update(*taken.snapshot, shot_, input, dt);
  } else {
    eye_->update(*taken.snapshot, input, dt);
  }
  report_.utc = eye_->utc(*taken.snapshot, report_.time);
  if (!taken.snapshot->calendar.utc) hub_->note_hour(now, report_.utc);
  return taken;
}

link::FrameInput Viewer::take_replay(const UserInput& input, double dt) {
  player_->advance(dt);
  const Moment& moment = player_->moment();
  eye_->update(*moment.world, moment.shot, input, dt);
  shot_ = moment.shot;
  report_.time = moment.time;
  report_.utc = moment.utc;
  return {moment.world};
}

void Viewer::end_frame_in_window(double dt) {
  const auto [command, playhead, keys] = desktop_->end_frame(
      target_, report_, links(), player_ ? std::optional(player_->playhead()) : std::nullopt, *eye_, dt);
  for (const std::string& key : keys) {
    if (hub_) hub_->announce_key(key);
  }
  if (player_) {
    player_->obey(playhead);
    if (command && command->has_time()) player_->obey(command->time());
  } else if (command) {
    hub_->intake().apply(*command);
  }
}

void Viewer::finish_frames(size_t leave, std::optional<WallClock::time_point> deadline) {
  for (; in_flight_.size() > leave; in_flight_.pop_front()) {
    const InFlight& frame = in_flight_.front();
    if (!gpu::wait_for(*device_, frame.ticket, deadline ? *deadline - WallClock::now() : RunTime::max()))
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
  const auto snapshot = player_ ? take_replay({}, 0).snapshot : hub_->intake().snapshot();
  const RunTime now = player_ ? report_.time : WallClock::now() - setup_.start;
  renderer_->settle(*snapshot, player_ ? report_.utc : eye_->utc(*snapshot, now),
                    views_of(*snapshot, nullptr), keep_going, now);
}

void Viewer::run(const Pace& pace, const std::atomic<bool>& stop) {
  const auto over = [&] { return stop || (desktop_ && desktop_->closed()); };
  const auto played_out = [&] {
    return hub_ ? pace.serves_once && hub_->has_served()
                : !desktop_ && !pace.duration && player_->has_played_out();
  };
  const auto for_a_moment = [] { return WallClock::now() + std::chrono::seconds(3); };
  const RunTime period = from_seconds(1 / pace.rate);
  // Terrain loads much sooner with nothing being drawn, and the first frame is then worth seeing.
  load_view([&, deadline = for_a_moment()] { return !stop && WallClock::now() < deadline; });
  while (!frame() && !over()) std::this_thread::sleep_for(period);
  finish_frames(0);
  if (report_.first_frame_s)
    log_.say(
        fmt::format("ready: {} quality on {}{}", report_.quality, report_.device, listening_on(links())));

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
    frame();
  }
  if (hub_) hub_->finish();
  if (take_ && !desktop_) player_->obey(ui::PlayheadChange{.time = to_seconds(take_->head().time)});
  if (player_) {
    const auto keep_going = [&, deadline = for_a_moment()] { return !over() || WallClock::now() < deadline; };
    player_->obey(ui::PlayheadChange{.is_paused = true});
    player_->catch_up(keep_going);
    if (pace.settles_at_the_end) load_view(keep_going);
    frame();
  }
  finish_frames(0);
  require_valid_use(*device_);
}

const Report& Viewer::report() {
  finish_frames(0);
  report_.datagrams = links().counters;
  return report_;
}

media::Image Viewer::last_picture() {
  if (!report().snapshot) throw InputError("no frame was drawn, so there is no screenshot.");
  return target_.read_picture();
}

}  // namespace earthrise::runtime
