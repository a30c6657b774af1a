#include "runtime/hub.h"

#include <algorithm>

#include "core/error.h"
#include "link/native/server.h"

namespace earthrise::runtime {
namespace {

class SharedStage : public link::native::Stage {
 public:
  explicit SharedStage(link::Intake& intake) : intake_(intake) {}

  void with_world(const std::function<void(world::World&, RunTime)>& action) override {
    intake_.with_world(action);
  }

  std::future<void> save(const std::filesystem::path& /*file*/,
                         const std::optional<link::native::VideoWish>& /*video*/) override {
    throw InputError(
        "in real-time mode no steps are kept. Use another mode, or start the viewer with --record.");
  }

  [[nodiscard]] bool is_shared() const override { return true; }

 private:
  link::Intake& intake_;
};

std::unique_ptr<record::Recorder> recorder_for(const Setup& setup, Log& log) {
  if (setup.record_to.empty()) return nullptr;
  return std::make_unique<record::Recorder>(
      setup.record_to, [start = setup.start] { return WallClock::now() - start; }, log);
}

bool has_only_native_connects(const command::Settings& settings) {
  return settings.connect_size() > 0 &&
         std::ranges::count(settings.connect(), command::PROTOCOL_NATIVE, &command::Connect::protocol) ==
             settings.connect_size();
}

}  // namespace

Hub::Hub(const Setup& setup, Log& log, const world::World::Journal& journal)
    : setup_(setup),
      relay_([this, &log](const std::string& line) {
        constexpr std::string_view start = "earthrise: warning: ";
        log.say(line);
        if (link::native::Server* server = listening_; server != nullptr && line.starts_with(start))
          server->warn(line.substr(start.size()));
      }),
      server_(link::native::has_native_connect(setup.scene.settings)
                  ? std::make_unique<link::native::Server>(setup.scene.settings,
                                                           std::bind_front(&Hub::open_stage, this), relay_)
                  : nullptr),
      recorder_(recorder_for(setup, relay_)),
      intake_(open_shared_world(journal), setup.scene.settings, setup.start, log),
      backstage_(std::make_unique<Backstage>(setup, std::bind_front(&link::Intake::with_world, &intake_),
                                             std::bind_front(&Hub::announce, this),
                                             std::bind_front(&Hub::note_reload, this), relay_)) {}

Hub::~Hub() {
  if (server_) server_->stop();
}

world::World Hub::open_shared_world(const world::World::Journal& journal) {
  world::World world = open_world(setup_, relay_);
  if (server_) opening_ = world;
  world.keep_journal([journal, recording = recorder_ ? recorder_->journal() : nullptr](
                         const world::World& changed, const command::Command& command, RunTime time) {
    if (recording) recording(changed, command, time);
    if (journal) journal(changed, command, time);
  });
  return world;
}

void Hub::start(bool is_watched) {
  is_watched_ = is_watched;
  // Otherwise the file is for whichever kind of client comes first.
  if (!has_only_native_connects(setup_.scene.settings)) start_recording();
  listening_ = server_.get();
  tick();
  if (server_) server_->start();
}

void Hub::finish() {
  must_reopen_ = must_reopen();
  backstage_.reset();
  if (server_) server_->stop();
  if (recordings_ == 0) start_recording();
  if (recorder_) recorder_->finish();
}

void Hub::start_recording() {
  if (!recorder_ || is_recording_.exchange(true)) return;
  recorder_->rename(next_recording());
  recorder_->start(opening_of(setup_, *intake_.snapshot()), setup_.overwrite && recordings_ == 1);
}

std::filesystem::path Hub::next_recording() {
  const std::filesystem::path& first = setup_.record_to;
  if (first.empty() || ++recordings_ == 1) return first;
  for (std::error_code ignored;; ++recordings_) {
    std::filesystem::path file = first;
    file.replace_filename(
        fmt::format("{}-{}{}", first.stem().string(), recordings_, first.extension().string()));
    if (exists(symlink_status(file, ignored))) continue;
    relay_.say(fmt::format("earthrise: this run is recorded in {}", file.string()));
    return file;
  }
}

std::shared_ptr<link::native::Stage> Hub::open_stage(link::native::Mode mode,
                                                     const std::vector<command::Command>& terrain) {
  const bool is_shared = mode == link::native::Mode::real_time && terrain.empty();
  if (is_shared) start_recording();
  const std::shared_ptr<Take> take = is_shared ? nullptr : open_take(mode, terrain);
  if (take) take->set_watched(is_watched_);
  std::shared_ptr<Take> last = take;
  if (const std::scoped_lock lock(mutex_); take_ != take) {
    if (take) take->offer(reloaded_);
    take_.swap(last);
  }
  if (last) last->set_watched(false);
  if (is_shared) return std::make_shared<SharedStage>(intake_);
  return take;
}

std::shared_ptr<Take> Hub::open_take(link::native::Mode mode, const std::vector<command::Command>& terrain) {
  Setup setup = setup_;
  const bool has_own_ground = std::ranges::any_of(
      terrain, [](const command::Command& it) { return it.terrain().ByteSizeLong() > 0; });
  if (has_own_ground) {
    for (command::Command& command : setup.scene.commands) {
      if (command.terrain().body() == command::BODY_NONE) command.mutable_terrain()->clear_body();
    }
    setup.scene.commands.insert(setup.scene.commands.end(), terrain.begin(), terrain.end());
  }
  world::World world = has_own_ground ? open_world(setup, relay_) : opening_.value();
  world.part_from_copies();
  if (setup.camera && world.state().has_planet && std::abs(setup.camera->where.lat) > 90)
    setup.camera.reset();
  setup.record_to = next_recording();
  setup.overwrite = setup.overwrite && recordings_ == 1;
  return std::make_shared<Take>(std::move(setup), std::move(world), mode,
                                std::bind_front(&Hub::announce, this), relay_);
}

std::shared_ptr<Take> Hub::take() const {
  const std::scoped_lock lock(mutex_);
  return take_;
}

void Hub::note_hour(RunTime time, Utc hour) {
  if (recorder_) recorder_->note_hour(time, hour);
}

void Hub::note_reload(const std::vector<command::Command>& changes) {
  const std::scoped_lock lock(mutex_);
  if (server_) reloaded_.commands.insert(reloaded_.commands.end(), changes.begin(), changes.end());
  if (take_) take_->offer({changes});
}

void Hub::announce(const world::Happening& happening) {
  if (server_) server_->announce(happening);
}

void Hub::obey(const world::Deeds& deeds) {
  const std::shared_ptr<Take> shown = take();
  if (shown) shown->offer(deeds);
  for (size_t n = 0; !shown && n < deeds.commands.size(); ++n) {
    try {
      intake_.apply(deeds.commands[n]);
    } catch (const InputError& error) {
      relay_.warn(error.what());
    }
  }
  for (const world::Happening& happening : deeds.happenings) {
    if (!shown && backstage_) backstage_->hear(happening);
    announce(happening);
  }
}

void Hub::tick() {
  // Until a recording has begun, what is done to its world would only pile up.
  if (backstage_) backstage_->tick(!take() && (!recorder_ || is_recording_));
}

link::Status Hub::status() const {
  link::Status status = intake_.status();
  if (!server_) return status;
  const auto [counters, links] = server_->status();
  status.links.insert(status.links.end(), links.begin(), links.end());
  for (const auto counter : {&link::Counters::received, &link::Counters::rejected, &link::Counters::malformed,
                             &link::Counters::refused})
    status.counters.*counter += counters.*counter;
  return status;
}

bool Hub::has_served() const { return server_ && server_->has_served(); }

std::string listening_on(const link::Status& status) {
  std::string text;
  for (const link::LinkState& link : status.links)
    text += fmt::format(", listening on {}://{}", link.protocol, net::to_string(link.address));
  return text;
}

}  // namespace earthrise::runtime
