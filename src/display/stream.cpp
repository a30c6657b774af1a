#include "display/stream.h"

#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <optional>
#include <thread>
#include <utility>

#include "core/clock.h"
#include "core/error.h"
#include "display/remote_input.h"
#include "media/live_encoder.h"
#include "net/web_server.h"

namespace earthrise::display {
namespace {
namespace streaming {

constexpr const char* page =
#include "stream.html.inc"
    ;

/// Pictures that may be on their way to one browser.
constexpr int most_unshown = 2;

struct Seat {
  /// Absent until the page has chosen.
  std::optional<media::LiveCodec> codec;
  int unshown = 0;
  UserInput input;
  /// The number of the last picture that it took, or passed over.
  uint64_t taken = 0;
  WallClock::time_point sent;

  [[nodiscard]] bool has_room() const { return codec && unshown < most_unshown; }
};

struct Hall {
  Log& log;
  /// Guards the rest, and all seats.
  mutable std::mutex mutex{};
  std::condition_variable_any changed{};
  std::vector<Seat*> seats{};
  std::shared_ptr<const media::Image> picture{};
  uint64_t number = 0;
};

class Spectator {
 public:
  Spectator(Hall& hall, net::WebServer::Send send) : hall_(hall), send_(std::move(send)) {
    const std::scoped_lock lock(hall_.mutex);
    seat_.taken = hall_.number;
    hall_.seats.push_back(&seat_);
    thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
  }
  ~Spectator() {
    const std::scoped_lock lock(hall_.mutex);
    std::erase(hall_.seats, &seat_);
  }

  void hear(std::string_view message) {
    const std::scoped_lock lock(hall_.mutex);
    if (message == "shown") {
      // One that has waited gets the next picture, since the last may be old by now.
      if (!seat_.has_room()) seat_.taken = hall_.number;
      seat_.unshown = std::max(seat_.unshown - 1, 0);
    } else if (message.starts_with("start ") && !seat_.codec) {
      seat_.codec = message == "start h264" ? media::LiveCodec::h264 : media::LiveCodec::jpeg;
    } else {
      take_remote_input(seat_.input, message);
    }
  }

 private:
  void serve(const std::stop_token& stop) {
    std::optional<media::LiveEncoder> encoder;
    std::unique_lock lock(hall_.mutex);
    while (hall_.changed.wait(lock, stop, [&] { return seat_.has_room() && seat_.taken != hall_.number; }) &&
           !stop.stop_requested()) {
      const media::LiveCodec codec = seat_.codec.value();
      const std::shared_ptr<const media::Image> picture = hall_.picture;
      seat_.taken = hall_.number;
      ++seat_.unshown;
      seat_.sent = WallClock::now();
      lock.unlock();
      try {
        if (!encoder) encoder.emplace(codec);
        const auto [bytes, is_key] = encoder->encode(*picture);
        send_(static_cast<char>(codec == media::LiveCodec::jpeg ? 0 : is_key ? 1 : 2) + bytes);
      } catch (const std::exception& error) {
        hall_.log.warn_once("stream", fmt::format("a browser gets no picture: {}", error.what()));
      }
      lock.lock();
    }
  }

  Hall& hall_;
  net::WebServer::Send send_;
  Seat seat_;
  std::jthread thread_;
};

}  // namespace streaming
}  // namespace

struct Stream::State {
  State(const net::Address& address, Log& log)
      : hall{log}, server(address, streaming::page, [this](net::WebServer::Send send) {
          return [spectator = std::make_shared<streaming::Spectator>(hall, std::move(send))](
                     std::string_view message) { spectator->hear(message); };
        }) {}

  streaming::Hall hall;
  net::WebServer server;
};

Stream::Stream(const net::Address& address, Log& log) : state_(std::make_unique<State>(address, log)) {}

Stream::~Stream() = default;

std::string Stream::url() const {
  const net::Address address = state_->server.address();
  std::array<char, 256> machine{};
  gethostname(machine.data(), machine.size() - 1);
  return fmt::format("http://{}:{}/?token={}",
                     address.ip == 0 ? machine.data() : net::ip_to_string(address.ip), address.port,
                     state_->server.token());
}

UserInput Stream::poll() {
  UserInput all;
  const std::scoped_lock lock(state_->hall.mutex);
  for (streaming::Seat* seat : state_->hall.seats) {
    // One whose network has dropped cannot let go of its keys.
    if (seat->unshown > 0 && WallClock::now() - seat->sent > std::chrono::seconds(3))
      seat->input.held_keys = {};
    all.add(std::exchange(seat->input, {.held_keys = seat->input.held_keys, .buttons = seat->input.buttons}));
  }
  return all;
}

bool Stream::wants_picture() const {
  const std::scoped_lock lock(state_->hall.mutex);
  return std::ranges::any_of(state_->hall.seats, &streaming::Seat::has_room);
}

void Stream::show(media::Image picture) {
  auto shared = std::make_shared<const media::Image>(std::move(picture));
  const std::scoped_lock lock(state_->hall.mutex);
  state_->hall.picture.swap(shared);
  ++state_->hall.number;
  state_->hall.changed.notify_all();
}

}  // namespace earthrise::display
