#include "runtime/viewer.h"

#include <ctime>

#include "core/error.h"
#include "record/recorder.h"
#include "runtime/desktop.h"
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

std::unique_ptr<record::Recorder> open_recorder(const Setup& setup, Log& log) {
  if (setup.record_to.empty() || setup.is_replay()) return nullptr;
  return std::make_unique<record::Recorder>(
      setup.record_to, [start = setup.start] { return WallClock::now() - start; }, log);
}

std::unique_ptr<link::Intake> open_intake(const Setup& setup, record::Recorder* recorder, Log& log) {
  if (setup.is_replay()) return nullptr;
  world::World world = open_world(setup, log);
  if (recorder != nullptr) world.keep_journal(recorder->journal());
  return std::make_unique<link::Intake>(std::move(world), setup.scene.settings, setup.start, log);
}

record::Opening opening_of(const Setup& setup, const Body& body) {
  const auto& [look, distance] = setup.chase;
  record::Opening opening{
      setup.scene.commands,
      setup.scene.settings.display(),
      {.follow = static_cast<int>(setup.follow), .chase = {look.heading, look.pitch, look.roll, distance}}};
  if (setup.camera) {
    const auto& [where, height, attitude] = *setup.camera;
    opening.vantage.camera = {where.lat, where.lon, height, attitude.heading, attitude.pitch, attitude.roll};
  }
  // These belong to the machine, not to the picture.
  opening.display.clear_fullscreen();
  opening.display.clear_present_mode();
  opening.display.clear_frames_in_flight();
  opening.display.clear_memory();
  // The rasters that tell the body may go missing.
  if (body.kind == BodyKind::moon && world::names_a_planet(opening.commands))
    opening.commands.emplace_back().mutable_terrain()->set_body(command::BODY_MOON);
  return opening;
}

}  // namespace

bool can_open_window() { return display::has_display(); }

Viewer::Viewer(const Setup& setup, bool headless, Log& log)
    : log_(log),
      display_(setup.scene.settings.display()),
      start_(setup.start),
      recorder_(open_recorder(setup, log)),
      intake_(open_intake(setup, recorder_.get(), log)),
      player_(intake_ ? nullptr : std::make_unique<Player>(setup, log)),
      desktop_(headless ? nullptr : std::make_unique<Desktop>(setup, log)),
      device_(headless ? gpu::open_device(setup.device, log) : desktop_->device()),
      options_(renderer_options(display_, *device_, true)),
      eye_(setup, *first_world(), log),
      target_(device_),
      renderer_(device_, first_world()->ground, options_, log),
      report_{.device = gpu::name_of(*device_), .quality = std::string(options_.quality.name)} {
  if (recorder_) recorder_->start(opening_of(setup, first_world()->ground->planet().body()), setup.overwrite);
}

Viewer::~Viewer() = default;

std::shared_ptr<const world::Snapshot> Viewer::first_world() {
  return player_ ? player_->moment().world : world::advanced_to(intake_->snapshot(), {}, log_);
}

void Viewer::apply(const command::Command& command) {
  if (intake_) intake_->apply(command);
}

std::optional<FrameCost> Viewer::frame() {
  const double cpu_before = thread_cpu_ms();
  const std::optional<glm::ivec2> size = desktop_ ? desktop_->begin_frame() : picture_size(display_);
  if (!size) {
    // A host that waits for replies must go on while the window is hidden.
    finish_frames(0);
    if (intake_) intake_->frame_done(intake_->latest(), true);
    return {};
  }
  const WallClock::time_point begun = WallClock::now();
  const double dt = to_seconds(begun - last_begun_.value_or(begun));
  last_begun_ = begun;

  const UserInput user = desktop_ ? desktop_->camera_input() : UserInput();
  link::FrameInput input = player_ ? take_replay(user, dt) : take_live(user, dt);
  report_.snapshot = input.snapshot;
  report_.eye = eye_.pose();
  const render::ViewRequest request{view_from(eye_.pose(), display_, *size, *input.snapshot), &target_,
                                    eye_.inside(), eye_.velocity()};
  report_.last_frame = renderer_.draw(*input.snapshot, report_.utc, {&request, 1}, report_.time);
  last_size_ = *size;
  if (desktop_) end_frame_in_window(dt);

  in_flight_.push_back({gpu::last_ticket(*device_), begun, std::move(input), report_.last_frame.settled()});
  finish_frames(std::max(display_.frames_in_flight(), 1) - 1);
  const FrameCost cost{ms_since(begun), thread_cpu_ms() - cpu_before};
  report_.cpu_ms.add(cost.cpu_ms);
  return cost;
}

link::FrameInput Viewer::take_live(const UserInput& input, double dt) {
  link::FrameInput taken = intake_->latest();
  const RunTime now = WallClock::now() - start_;
  report_.time = now + lead_;
  taken.snapshot =
      world::advanced_to(taken.snapshot, report_.time, log_, {smoothing_of(display_), &footings_});
  eye_.update(*taken.snapshot, input, dt);
  report_.utc = eye_.utc(*taken.snapshot, report_.time);
  if (recorder_ && !taken.snapshot->calendar.utc) recorder_->note_hour(now, report_.utc);
  return taken;
}

link::FrameInput Viewer::take_replay(const UserInput& input, double dt) {
  player_->advance(dt);
  const Moment& moment = player_->moment();
  eye_.update(*moment.world, moment.shot, input, dt);
  report_.time = moment.time;
  report_.utc = moment.utc;
  return {moment.world};
}

void Viewer::end_frame_in_window(double dt) {
  const auto [command, playhead] = desktop_->end_frame(
      target_, report_, links(), player_ ? std::optional(player_->playhead()) : std::nullopt, eye_, dt);
  if (player_) {
    player_->obey(playhead);
    if (command && command->has_time()) player_->obey(command->time());
  } else if (command) {
    intake_->apply(*command);
  }
}

void Viewer::finish_frames(size_t leave, std::optional<WallClock::time_point> deadline) {
  for (; in_flight_.size() > leave; in_flight_.pop_front()) {
    const InFlight& frame = in_flight_.front();
    if (!gpu::wait_for(*device_, frame.ticket, deadline ? *deadline - WallClock::now() : RunTime::max()))
      return;
    if (intake_) intake_->frame_done(frame.input, frame.settled);
    // It changes slowly, since each change shows as a step in the motion.
    lead_ += (std::min<RunTime>(WallClock::now() - frame.begun, longest_lead) - lead_) / 32;
    report_.frame_ms.add(ms_since(frame.begun));
    for (const WallClock::time_point arrival : frame.input.arrivals)
      report_.latency_ms.add(ms_since(arrival));
    if (!report_.first_frame_s) report_.first_frame_s = ms_since(start_) / 1000;
    if (!report_.settled_s && frame.settled) report_.settled_s = ms_since(start_) / 1000;
  }
}

void Viewer::load_view(const std::function<bool()>& keep_going) {
  if (player_) player_->catch_up(keep_going);
  const auto snapshot = player_ ? take_replay({}, 0).snapshot : intake_->snapshot();
  const RunTime now = player_ ? report_.time : WallClock::now() - start_;
  const render::ViewRequest request{.view = view_from(eye_.pose(), display_, last_size_, *snapshot),
                                    .hidden_entity = eye_.inside()};
  renderer_.settle(*snapshot, player_ ? report_.utc : eye_.utc(*snapshot, now), {&request, 1}, keep_going,
                   now);
}

void Viewer::run(const Pace& pace, const std::atomic<bool>& stop) {
  const auto over = [&] { return stop || (desktop_ && desktop_->closed()); };
  const auto played_out = [&] { return player_ && !desktop_ && !pace.duration && player_->has_played_out(); };
  const auto for_a_moment = [] { return WallClock::now() + std::chrono::seconds(3); };
  const RunTime period = from_seconds(1 / pace.rate);
  // Terrain loads much sooner with nothing being drawn, and the first frame is then worth seeing.
  load_view([&, deadline = for_a_moment()] { return !stop && WallClock::now() < deadline; });
  while (!frame() && !over()) std::this_thread::sleep_for(period);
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
    frame();
  }
  if (player_) {
    const auto keep_going = [&, deadline = for_a_moment()] { return !over() || WallClock::now() < deadline; };
    player_->obey(ui::PlayheadChange{.is_paused = true});
    player_->catch_up(keep_going);
    if (pace.settles_at_the_end) load_view(keep_going);
    frame();
  }
  finish_frames(0);
  if (recorder_) recorder_->finish();
  require_valid_use(*device_);
}

void Viewer::say_ready() {
  std::string line = fmt::format("ready: {} quality on {}", report_.quality, report_.device);
  for (const link::LinkState& link : links().links) {
    line += fmt::format(", listening on {}://{}", link.protocol, net::to_string(link.address));
  }
  log_.say(line);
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
