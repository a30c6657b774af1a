#include "runtime/take.h"

#include "command/display.h"
#include "core/error.h"
#include "runtime/film.h"

namespace earthrise::runtime {

record::Opening opening_of(const Setup& setup, const world::Snapshot& world) {
  const auto& [look, distance] = setup.chase;
  record::Opening opening{setup.scene.commands,
                          command::without_channels(setup.scene.settings.display()),
                          {.follow = static_cast<int>(setup.follow),
                           .chase = {look.heading, look.pitch, look.roll, distance},
                           .is_follow_chosen = setup.is_follow_chosen}};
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
  if (world.has_planet && world.ground->planet().body().kind == BodyKind::moon)
    opening.commands.emplace_back().mutable_terrain()->set_body(command::BODY_MOON);
  return opening;
}

Take::Take(Setup setup, world::World opening, link::native::Mode mode,
           std::function<void(const world::Happening&)> announce, Log& log)
    : setup_(std::move(setup)),
      mode_(mode),
      log_(log),
      file_(setup_.record_to.empty() ? scratch_.path() / "take.rec" : setup_.record_to),
      recorder_(
          file_, [this] { return time_.load(); }, log),
      opening_(std::move(opening)),
      world_(opening_),
      hand_(setup_.scene.settings, true, log),
      announce_(std::move(announce)) {
  world_.keep_journal(recorder_.journal());
  recorder_.start(opening_of(setup_, world_.state()), setup_.overwrite);
  recorder_.flush();
  recording_ = std::make_shared<record::Recording>(file_, record::Recording::Growing(), log);
  setup_.record_to.clear();
}

Take::~Take() { is_dropped_ = true; }

void Take::with_world(const std::function<void(world::World&, RunTime)>& action) {
  if (mode_ == link::native::Mode::real_time && !head().has_ended) time_ = WallClock::now() - begun_;
  recorder_.wait_for_room();
  take_offers();
  action(world_, time_);
}

void Take::offer(const world::Deeds& deeds) {
  constexpr size_t most_waiting = 4096;
  for (const world::Happening& happening : deeds.happenings) hand_.hear(happening);
  const std::scoped_lock lock(offering_);
  if (offers_.size() < most_waiting && !head().has_ended)
    offers_.insert(offers_.end(), deeds.commands.begin(), deeds.commands.end());
}

void Take::take_offers() {
  std::unique_lock lock(offering_);
  const std::vector<command::Command> offers = std::exchange(offers_, {});
  lock.unlock();
  for (const command::Command& command : offers) {
    try {
      world_.apply(command, time_);
    } catch (const InputError& error) {
      log_.warn(error.what());
    }
  }
  if (!offers.empty()) raise_head();
}

void Take::set_time(RunTime time) {
  if (mode_ != link::native::Mode::real_time) time_ = time;
}

void Take::publish() {
  if (!worked_ || time_.load() - *worked_ >= Rehearsal::step) {
    worked_ = time_;
    std::ranges::for_each(hand_.work([this](const auto& action) { action(world_, time_); }), announce_);
  }
  raise_head();
}

void Take::raise_head() {
  const std::scoped_lock lock(head_mutex_);
  head_ = {head_.revision + 1, time_, world_.state().extent, head_.has_ended};
}

void Take::require_whole() {
  if (const std::string problem = recorder_.problem(); !problem.empty())
    throw InputError("the viewer has stopped keeping steps: {}. Make room on its disk, or send less.",
                     problem);
}

void Take::end() {
  raise_head();
  const std::scoped_lock lock(reading_);
  try {
    recording_->reopen_after([&] { recorder_.finish(); });
  } catch (const InputError& error) {
    log_.warn(error.what());
  }
  const std::scoped_lock ending(head_mutex_);
  head_.has_ended = true;
}

Take::Head Take::head() const {
  const std::scoped_lock lock(head_mutex_);
  return head_;
}

Setup Take::setup_to_play() {
  Setup setup = setup_;
  setup.recording = recording_;
  setup.take = shared_from_this();
  return setup;
}

Take::Head Take::read(RunTime time, const std::function<void()>& reader) {
  const std::scoped_lock lock(reading_);
  if (const Head now = head(); now.revision != read_head_.revision && time >= read_head_.time) {
    recorder_.flush();
    recording_->grow();
    read_head_ = now;
  }
  reader();
  return read_head_;
}

std::future<void> Take::save(const std::filesystem::path& file,
                             const std::optional<link::native::VideoWish>& video) {
  const std::scoped_lock lock(saving_);
  return saver_.add([this, file, video] { video ? make_video(file, *video) : copy_to(file); });
}

void Take::copy_to(const std::filesystem::path& file) {
  read(RunTime::max(), [&] { record::copy_recording(file_, file); });
}

void Take::make_video(const std::filesystem::path& file, const link::native::VideoWish& video) {
  const ScratchFolder folder;
  Setup setup = setup_;
  setup.start = WallClock::now();
  copy_to(folder.path() / "copy.rec");
  setup.recording = std::make_shared<const record::Recording>(folder.path() / "copy.rec", log_);
  if (video.size) {
    command::Size& size = *setup.scene.settings.mutable_display()->mutable_size();
    size.set_width(video.size->x);
    size.set_height(video.size->y);
  }
  Team alone;
  shoot_film(
      setup, {{}, setup.recording->length(), video.rate}, file, [](const Report&, int64_t) {}, is_dropped_,
      log_, alone);
}

}  // namespace earthrise::runtime
