#include "link/intake.h"

#include <poll.h>
#include <sys/eventfd.h>

#include <mutex>
#include <thread>

#include "command/fields.h"
#include "core/error.h"
#include "link/answers.h"
#include "link/connect.h"

namespace earthrise::link {
namespace {

constexpr size_t most_listed_per_frame = 4096;
// More than a socket's queue can hold.
constexpr int most_drained_per_frame = 1 << 15;

struct Listener {
  net::UdpSocket socket;
  std::unique_ptr<Session> session;
  Desk desk;
  LinkState state;
  /// When its session next wants a tick.
  std::optional<RunTime> due;
};

}  // namespace

class Intake::State {
 public:
  State(world::World world, const command::Settings& settings, WallClock::time_point start, Log& log)
      : world_(std::move(world)), start_(start), answers_(log) {
    for (const command::Connect& connect : settings.connect()) {
      if (connect.protocol() != command::PROTOCOL_NATIVE) open_listener(connect, settings, log);
    }
    if (wake_.get() < 0)
      throw InputError("cannot start listening: too many files are open. Raise `ulimit -n`.");
    if (!listeners_.empty()) thread_ = std::jthread([this](const std::stop_token& stop) { listen(stop); });
  }

  FrameInput latest(const std::function<void(const world::World&)>& meanwhile) {
    const auto lock = take_turn();
    for (size_t link = 0; link < listeners_.size(); ++link) drain(link);
    pending_.snapshot = world_.snapshot();
    if (meanwhile) meanwhile(world_);
    return std::exchange(pending_, {});
  }

  std::shared_ptr<const world::Snapshot> snapshot() {
    const auto lock = take_turn();
    return world_.snapshot();
  }

  void with_world(const std::function<void(world::World&, RunTime)>& action) {
    const auto lock = take_turn();
    action(world_, WallClock::now() - start_);
  }

  void frame_done(const FrameInput& frame, bool is_settled) {
    for (const Reply& reply : frame.replies)
      std::ignore = listeners_[reply.link].socket.send(reply.to, reply.bytes);
    const auto lock = take_turn();
    for (size_t link = 0; link < listeners_.size(); ++link) {
      Listener& listener = listeners_[link];
      drain(link);
      listener.desk.set_time(WallClock::now() - start_);
      listener.session->frame_drawn({frame.snapshot->terrain, is_settled}, listener.desk);
      tick(link);
    }
  }

  Status status() {
    const auto lock = take_turn();
    Status status{counters_};
    status.counters.unanswered += answers_.expired();
    for (const Listener& listener : listeners_) status.links.push_back(listener.state);
    return status;
  }

 private:
  void open_listener(const command::Connect& connect, const command::Settings& settings, Log& log) {
    try {
      net::UdpSocket socket = net::UdpSocket::listen(address_of(connect));
      LinkState state{command::choice_word(connect, "protocol"), socket.address()};
      Desk desk(fmt::format("{}://{}", state.protocol, to_string(state.address)), world_, counters_, log);
      listeners_.push_back({std::move(socket), open_session(connect, settings), std::move(desk),
                            std::move(state), RunTime(0)});
    } catch (const InputError& error) {
      if (connect.named_at().empty()) throw;
      throw InputError("{}: {}", connect.named_at(), error.what());
    }
  }

  /// Takes all that has arrived.
  void drain(size_t link) {
    const WallClock::time_point called = WallClock::now();
    for (int count = 0; count < most_drained_per_frame; ++count) {
      const auto arrival = take_datagram(link);
      if (!arrival || *arrival > called) break;
    }
  }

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
    listener.desk.pass(*datagram, datagram->arrival - start_, *listener.session);
    if (listener.desk.outbox.has_changed_world && pending_.arrivals.size() < most_listed_per_frame)
      pending_.arrivals.push_back(datagram->arrival);
    tick(link, datagram->bytes.size());
    return datagram->arrival;
  }

  /// And does what the session has left to be done. A reply that cannot be sent is lost, as any datagram may
  /// be.
  void tick(size_t link, size_t bytes_taken = 0) {
    Listener& listener = listeners_[link];
    const std::optional<RunTime> was_due = std::exchange(listener.due, listener.session->tick(listener.desk));
    if (listener.due && (!was_due || *listener.due < *was_due)) eventfd_write(wake_.get(), 1);

    Outbox outbox = std::exchange(listener.desk.outbox, {});
    for (const Sending& sending : outbox.at_once)
      std::ignore = listener.socket.send(sending.to, sending.bytes);
    for (Sending& sending : outbox.after_frame) {
      if (pending_.replies.size() < most_listed_per_frame)
        pending_.replies.push_back({link, sending.to, std::move(sending.bytes)});
    }
    if (outbox.questions.empty() ||
        answers_.ask(std::move(outbox.questions), bytes_taken, world_, listener.desk.now(), listener.socket))
      return;
    ++counters_.unanswered;
    listener.desk.warn_once("unanswered",
                            "gets no answer, since too many others wait for theirs. Ask less often.");
  }

  /// Returns how long the next may wait.
  RunTime tick_those_due() {
    const auto lock = take_turn();
    const RunTime now = WallClock::now() - start_;
    RunTime wait = std::chrono::hours(1);
    for (size_t link = 0; link < listeners_.size(); ++link) {
      Listener& listener = listeners_[link];
      if (listener.due && *listener.due <= now) {
        drain(link);
        listener.desk.set_time(now);
        tick(link);
      }
      if (listener.due) wait = std::clamp(*listener.due - now, RunTime(0), wait);
    }
    return wait;
  }

  void listen(const std::stop_token& stop) {
    const std::stop_callback wake(stop, [this] { eventfd_write(wake_.get(), 1); });
    std::vector<pollfd> watched;
    watched.reserve(listeners_.size() + 1);
    for (const Listener& listener : listeners_) watched.push_back({listener.socket.descriptor(), POLLIN});
    watched.push_back({wake_.get(), POLLIN});
    while (!stop.stop_requested()) {
      const std::lldiv_t wait = std::lldiv(tick_those_due().count(), std::nano::den);
      const timespec timeout{wait.quot, wait.rem};
      if (ppoll(watched.data(), watched.size(), &timeout, nullptr) <= 0) continue;
      if (eventfd_t count = 0; watched.back().revents != 0) eventfd_read(wake_.get(), &count);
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
  Answers answers_;
  net::Descriptor wake_{eventfd(0, EFD_CLOEXEC)};
  /// Last, so that it is joined before anything that it uses is gone.
  std::jthread thread_;
};

Intake::Intake(world::World world, const command::Settings& settings, WallClock::time_point start, Log& log)
    : state_(std::make_unique<State>(std::move(world), settings, start, log)) {}

Intake::~Intake() = default;

FrameInput Intake::latest(const std::function<void(const world::World&)>& meanwhile) {
  return state_->latest(meanwhile);
}

std::shared_ptr<const world::Snapshot> Intake::snapshot() { return state_->snapshot(); }

void Intake::apply(const command::Command& command) {
  with_world([&](world::World& world, RunTime now) { world.apply(command, now); });
}

void Intake::with_world(const std::function<void(world::World&, RunTime)>& action) {
  state_->with_world(action);
}

void Intake::frame_done(const FrameInput& frame, bool is_settled) { state_->frame_done(frame, is_settled); }

Status Intake::status() const { return state_->status(); }

}  // namespace earthrise::link
