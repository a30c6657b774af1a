#include "runtime/viewer.h"

#include <ctime>

#include "core/error.h"
#include "runtime/desktop.h"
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

}  // namespace

bool can_open_window() { return display::has_display(); }

Viewer::Viewer(const Setup& setup, bool headless, Log& log)
    : log_(log),
      display_(setup.scene.settings.display()),
      start_(setup.start),
      intake_(open_world(setup, log), setup.scene.settings, start_, log),
      desktop_(headless ? nullptr : std::make_unique<Desktop>(setup, log)),
      device_(headless ? gpu::open_device(setup.device, log) : desktop_->device()),
      options_(renderer_options(display_, *device_, true)),
      eye_(setup, *world::advanced_to(intake_.snapshot(), {}, log), log),
      target_(device_),
      renderer_(device_, intake_.snapshot()->ground, options_, log),
      report_{.device = gpu::name_of(*device_), .quality = std::string(options_.quality.name)} {}

Viewer::~Viewer() = default;

std::optional<FrameCost> Viewer::frame() {
  const double cpu_before = thread_cpu_ms();
  const std::optional<glm::ivec2> size = desktop_ ? desktop_->begin_frame() : picture_size(display_);
  if (!size) {
    // A host that waits for replies must go on while the window is hidden.
    finish_frames(0);
    intake_.frame_done(intake_.latest(), true);
    return {};
  }
  const WallClock::time_point begun = WallClock::now();
  const double dt = to_seconds(begun - last_begun_.value_or(begun));
  last_begun_ = begun;

  link::FrameInput input = intake_.latest();
  const RunTime shown_at = WallClock::now() - start_ + lead_;
  input.snapshot = world::advanced_to(input.snapshot, shown_at, log_, {smoothing_of(display_), &footings_});
  eye_.update(*input.snapshot, desktop_ ? desktop_->camera_input() : UserInput(), dt);
  report_.snapshot = input.snapshot;
  report_.eye = eye_.pose();
  report_.utc = eye_.utc(*input.snapshot, shown_at);
  const render::ViewRequest request{view_from(eye_.pose(), display_, *size, *input.snapshot), &target_,
                                    eye_.inside(), eye_.velocity()};
  report_.last_frame = renderer_.draw(*input.snapshot, report_.utc, {&request, 1}, shown_at);
  if (desktop_) {
    if (const auto asked = desktop_->end_frame(target_, report_, intake_.status(), eye_, dt))
      intake_.apply(*asked);
  }

  in_flight_.push_back({gpu::last_ticket(*device_), begun, std::move(input), report_.last_frame.settled()});
  finish_frames(std::max(display_.frames_in_flight(), 1) - 1);
  const FrameCost cost{ms_since(begun), thread_cpu_ms() - cpu_before};
  report_.cpu_ms.add(cost.cpu_ms);
  return cost;
}

void Viewer::finish_frames(size_t leave, std::optional<WallClock::time_point> deadline) {
  for (; in_flight_.size() > leave; in_flight_.pop_front()) {
    const InFlight& frame = in_flight_.front();
    if (!gpu::wait_for(*device_, frame.ticket, deadline ? *deadline - WallClock::now() : RunTime::max()))
      return;
    intake_.frame_done(frame.input, frame.settled);
    // It changes slowly, since each change shows as a step in the motion.
    lead_ += (std::min<RunTime>(WallClock::now() - frame.begun, longest_lead) - lead_) / 32;
    report_.frame_ms.add(ms_since(frame.begun));
    for (const WallClock::time_point arrival : frame.input.arrivals)
      report_.latency_ms.add(ms_since(arrival));
    if (!report_.first_frame_s) report_.first_frame_s = ms_since(start_) / 1000;
    if (!report_.settled_s && frame.settled) report_.settled_s = ms_since(start_) / 1000;
  }
}

/// Terrain loads much sooner with nothing being drawn, and the first frame is then worth seeing.
void Viewer::load_first_view(const std::atomic<bool>& stop) {
  const WallClock::time_point deadline = WallClock::now() + std::chrono::seconds(3);
  const render::ViewRequest request{view_from(eye_.pose(), display_, picture_size(display_))};
  const auto snapshot = intake_.snapshot();
  renderer_.settle(*snapshot, eye_.utc(*snapshot, WallClock::now() - start_), {&request, 1},
                   [&] { return !stop && WallClock::now() < deadline; });
}

void Viewer::run(const Pace& pace, const std::atomic<bool>& stop) {
  const auto over = [&] { return stop || (desktop_ && desktop_->closed()); };
  const RunTime period = from_seconds(1 / pace.rate);
  load_first_view(stop);
  while (!frame() && !over()) std::this_thread::sleep_for(period);
  finish_frames(0);
  if (report_.first_frame_s) say_ready();

  const WallClock::time_point first = WallClock::now();
  const WallClock::time_point end =
      pace.duration ? first + from_seconds(*pace.duration) : WallClock::time_point::max();
  // The last frame begins after the end, so that it has every datagram that came before.
  bool last = false;
  for (WallClock::time_point due = first; !last;) {
    finish_frames(0, std::min(due, end));
    std::this_thread::sleep_until(std::min(due, end));
    due = std::max(due + period, WallClock::now());
    last = over() || WallClock::now() >= end;
    frame();
  }
  finish_frames(0);
  require_valid_use(*device_);
}

void Viewer::say_ready() {
  std::string line = fmt::format("ready: {} quality on {}", report_.quality, report_.device);
  for (const link::LinkState& link : intake_.status().links) {
    line += fmt::format(", listening on {}://{}", link.protocol, net::to_string(link.address));
  }
  log_.say(line);
}

const Report& Viewer::report() {
  finish_frames(0);
  report_.datagrams = intake_.status().counters;
  return report_;
}

media::Image Viewer::last_picture() {
  if (!report().snapshot) throw InputError("no frame was drawn, so there is no screenshot.");
  return target_.read_picture();
}

}  // namespace earthrise::runtime
