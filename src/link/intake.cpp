#include "link/intake.h"

#include <poll.h>
#include <sys/eventfd.h>

#include <mutex>
#include <thread>

#include "command/fields.h"
#include "core/error.h"
#include "link/connect.h"
#include "link/vsap/session.h"
#include "net/udp.h"

namespace earthrise::link {
namespace {

constexpr size_t most_listed_per_frame = 4096;
// More than a socket's queue can hold.
constexpr int most_drained_per_frame = 1 << 15;

struct Listener {
  net::UdpSocket socket;
  vsap::Session session;
  LinkState state;
};

Listener open_listener(const command::Connect& connect, Log& log) {
  try {
    net::UdpSocket socket = net::UdpSocket::listen(address_of(connect));
    LinkState state{command::choice_word(connect, "protocol"), socket.address()};
    vsap::Session session(connect, fmt::format("{}://{}", state.protocol, to_string(state.address)), log);
    return {std::move(socket), std::move(session), std::move(state)};
  } catch (const InputError& error) {
    if (connect.named_at().empty()) throw;
    throw InputError("{}: {}", connect.named_at(), error.what());
  }
}

}  // namespace

class Intake::State {
 public:
  State(world::World world, const command::Settings& settings, WallClock::time_point start, Log& log)
      : world_(std::move(world)), start_(start) {
    for (const command::Connect& connect : settings.connect())
      listeners_.push_back(open_listener(connect, log));
    if (stop_.get() < 0)
      throw InputError("cannot start listening: too many files are open. Raise `ulimit -n`.");
    if (!listeners_.empty()) thread_ = std::jthread([this] { listen(); });
  }

  ~State() { eventfd_write(stop_.get(), 1); }

  FrameInput latest() {
    const WallClock::time_point called = WallClock::now();
    const auto lock = take_turn();
    for (size_t link = 0; link < listeners_.size(); ++link) {
      for (int count = 0; count < most_drained_per_frame; ++count) {
        const auto arrival = take_datagram(link);
        if (!arrival || *arrival > called) break;
      }
    }
    pending_.snapshot = world_.snapshot();
    return std::exchange(pending_, {});
  }

  std::shared_ptr<const world::Snapshot> snapshot() {
    const auto lock = take_turn();
    return world_.snapshot();
  }

  void apply(const command::Command& command) {
    const auto lock = take_turn();
    world_.apply(command, WallClock::now() - start_);
  }

  // A reply that cannot be sent is lost, as any datagram may be.
  void send(const Reply& reply) const {
    std::ignore = listeners_[reply.link].socket.send(reply.to, reply.bytes);
  }

  Status status() {
    const auto lock = take_turn();
    Status status{counters_};
    for (const Listener& listener : listeners_) status.links.push_back(listener.state);
    return status;
  }

 private:
  // Whoever waits holds the turnstile, so the input thread cannot take the lock again ahead of a frame.
  std::unique_lock<std::mutex> take_turn() {
    const std::scoped_lock in_line(turnstile_);
    return std::unique_lock(mutex_);
  }

  // Receiving under the lock leaves no moment when a datagram is in neither its socket nor the world.
  std::optional<WallClock::time_point> take_datagram(size_t link) {
    Listener& listener = listeners_[link];
    const std::optional<net::Datagram> datagram = listener.socket.receive();
    if (!datagram) return {};
    ++listener.state.datagrams;
    listener.state.last_arrival = datagram->arrival;
    auto outcome = listener.session.apply(*datagram, datagram->arrival - start_, world_, counters_);
    if (outcome.moved_something && pending_.arrivals.size() < most_listed_per_frame) {
      pending_.arrivals.push_back(datagram->arrival);
    }
    if (!outcome.reply.empty() && pending_.replies.size() < most_listed_per_frame) {
      pending_.replies.push_back({link, datagram->sender, std::move(outcome.reply)});
    }
    return datagram->arrival;
  }

  void listen() {
    std::vector<pollfd> watched;
    watched.reserve(listeners_.size() + 1);
    for (const Listener& listener : listeners_) watched.push_back({listener.socket.descriptor(), POLLIN});
    watched.push_back({stop_.get(), POLLIN});
    while (watched.back().revents == 0) {
      if (poll(watched.data(), watched.size(), -1) <= 0) continue;
      for (size_t link = 0; link < listeners_.size(); ++link) {
        if (watched[link].revents == 0) continue;
        const auto lock = take_turn();
        take_datagram(link);
      }
    }
  }

  std::mutex turnstile_;
  std::mutex mutex_;
  world::World world_;
  WallClock::time_point start_;
  std::vector<Listener> listeners_;
  Counters counters_;
  FrameInput pending_;
  net::Descriptor stop_{eventfd(0, EFD_CLOEXEC)};
  /// Last, so that it is joined before anything that it uses is gone.
  std::jthread thread_;
};

Intake::Intake(world::World world, const command::Settings& settings, WallClock::time_point start, Log& log)
    : state_(std::make_unique<State>(std::move(world), settings, start, log)) {}

Intake::~Intake() = default;

FrameInput Intake::latest() { return state_->latest(); }

std::shared_ptr<const world::Snapshot> Intake::snapshot() { return state_->snapshot(); }

void Intake::apply(const command::Command& command) { state_->apply(command); }

void Intake::frame_done(const FrameInput& frame) const {
  for (const Reply& reply : frame.replies) state_->send(reply);
}

Status Intake::status() const { return state_->status(); }

}  // namespace earthrise::link
