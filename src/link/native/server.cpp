#include "link/native/server.h"

#include <algorithm>
#include <condition_variable>
#include <thread>
#include <zmq.hpp>

#include "core/error.h"
#include "link/connect.h"
#include "link/native/session.h"

namespace earthrise::link::native {
namespace {

constexpr size_t most_clients = 32;
constexpr int64_t largest_request = int64_t{600} << 20;
constexpr std::chrono::milliseconds longest_nap(20);
constexpr std::chrono::milliseconds heartbeat(500);

bool is_native(const command::Connect& connect) { return connect.protocol() == command::PROTOCOL_NATIVE; }

}  // namespace

class Server::State {
 public:
  State(const command::Settings& settings, StageOpener open_stage, Log& log)
      : commons_{std::move(open_stage), Files({settings.assets().begin(), settings.assets().end()}), log,
                 settings.allow_streams()} {
    socket_.set(zmq::sockopt::linger, static_cast<int>(heartbeat.count()));
    socket_.set(zmq::sockopt::router_mandatory, true);
    socket_.set(zmq::sockopt::maxmsgsize, largest_request);
    socket_.set(zmq::sockopt::rcvhwm, 64);
    socket_.set(zmq::sockopt::tcp_keepalive, 1);
    socket_.set(zmq::sockopt::tcp_keepalive_idle, 30);
    for (const command::Connect& connect : settings.connect()) {
      if (is_native(connect)) bind(connect);
    }
  }

  void start() {
    thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
    heart_ = std::jthread([this](const std::stop_token& stop) { beat_while_busy(stop); });
  }

  void announce(wire::EventKind kind, std::string text) {
    constexpr int most_waiting = 256;
    const std::scoped_lock lock(mutex_);
    if (client_count_ == 0 || news_.event_size() >= most_waiting) return;
    wire::Event& event = *news_.add_event();
    event.set_kind(kind);
    event.set_text(std::move(text));
    has_news_ = true;
  }

  void stop() { thread_ = {}; }

  Status status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
  }

  bool has_served() const { return has_had_client_ && client_count_ == 0; }

 private:
  void bind(const command::Connect& connect) {
    const net::Address wanted = address_of(connect);
    if (zmq_bind(socket_.handle(), ("tcp://" + to_string(wanted)).c_str()) != 0) {
      throw InputError("{}{}cannot listen on {}: {}. Choose another port or address.", connect.named_at(),
                       connect.named_at().empty() ? "" : ": ", to_string(wanted), zmq_strerror(errno));
    }
    status_.links.push_back(
        {"native", net::parse_endpoint(socket_.get(zmq::sockopt::last_endpoint)).address});
  }

  /// A session may wait long for a terrain, a model or the disk, and clients must not give up meanwhile.
  void beat_while_busy(const std::stop_token& stop) {
    std::condition_variable_any never;
    std::unique_lock lock(lending_);
    while (!never.wait_for(lock, stop, heartbeat, [&] { return stop.stop_requested(); })) {
      if (!is_lent_) continue;
      for (const auto& [client, session] : sessions_) send(client, {});
    }
  }

  /// Meanwhile the socket is the other thread's.
  bool let_session_take(Session& session) {
    const auto lend = [this](bool is_lent) {
      const std::scoped_lock lock(lending_);
      is_lent_ = is_lent;
    };
    lend(true);
    const bool is_due = session.take(request_, reply_);
    lend(false);
    return is_due;
  }

  void serve(const std::stop_token& stop) {
    int nap = 0;
    for (WallClock::time_point next_beat; !stop.stop_requested();) {
      const bool is_owing =
          std::ranges::any_of(sessions_, [](const auto& it) { return it.second.is_waiting(); });
      if (const int wanted = is_owing ? 1 : longest_nap.count(); std::exchange(nap, wanted) != wanted)
        socket_.set(zmq::sockopt::rcvtimeo, nap);
      receive();
      for (auto& [client, session] : sessions_) {
        if (wire::Reply reply; session.is_waiting() && session.resume(reply)) send(client, reply);
      }
      if (!has_news_ && WallClock::now() < next_beat) continue;
      next_beat = WallClock::now() + heartbeat;
      send_news();
    }
    wire::Reply farewell;
    farewell.set_farewell("has been closed.");
    for (const auto& [client, session] : sessions_) send(client, farewell);
    sessions_.clear();
  }

  void receive() {
    zmq::message_t sender;
    zmq::message_t body;
    if (zmq_msg_recv(sender.handle(), socket_.handle(), 0) < 0) return;
    for (bool has_more = sender.more(); has_more; has_more = body.more()) {
      while (zmq_msg_recv(body.handle(), socket_.handle(), 0) < 0) continue;
    }
    const std::string client = sender.to_string();
    reply_.Clear();
    const bool is_sound = request_.ParseFromArray(body.data(), static_cast<int>(body.size()));
    const auto known = sessions_.find(client);
    bool is_due = true;
    if (is_sound && known != sessions_.end()) {
      is_due = let_session_take(known->second);
    } else if (is_sound && request_.has_hello()) {
      greet(client);
    } else {
      reply_.set_farewell(is_sound ? "has had no hello from this client, or has turned it away."
                                   : "cannot read what this client sent.");
    }
    count(is_sound);
    if (has_news_) send_news_to_all();
    if (known != sessions_.end() && (known->second.has_ended() || !is_sound)) sessions_.erase(known);
    if (is_due) send(client, reply_);
    client_count_ = sessions_.size();
  }

  void greet(const std::string& client) {
    const wire::Hello& hello = request_.hello();
    reply_.set_version(wire::VERSION_PRESENT);
    if (hello.version() != wire::VERSION_PRESENT) {
      reply_.set_farewell(fmt::format("speaks version {} of the protocol, and this client version {}.",
                                      reply_.version(), hello.version()));
      commons_.log.warn_once("native version", "a client is turned away: this viewer " + reply_.farewell());
    } else if (!wire::Mode_IsValid(hello.mode())) {
      reply_.set_farewell("does not know this client's mode.");
    } else if (sessions_.size() >= most_clients) {
      reply_.set_farewell(fmt::format("has {} clients already, which is the limit.", most_clients));
    } else {
      sessions_.try_emplace(client, static_cast<Mode>(hello.mode()), commons_);
      client_count_ = sessions_.size();
      has_had_client_ = true;
    }
  }

  void count(bool is_sound) {
    const bool is_refused = reply_.event_size() > 0 || !reply_.farewell().empty();
    const std::scoped_lock lock(mutex_);
    Counters& counters = status_.counters;
    ++counters.received;
    counters.rejected += is_refused ? 1 : 0;
    if (is_refused) ++(is_sound ? counters.refused : counters.malformed);
    // A ROUTER does not tell at which address a message came in.
    for (LinkState& link : status_.links)
      link = {link.protocol, link.address, counters.received, WallClock::now()};
  }

  /// False if the client is gone. One that reads nothing gets nothing.
  bool send(const std::string& client, const wire::Reply& reply) {
    if (zmq_send(socket_.handle(), client.data(), client.size(), ZMQ_SNDMORE | ZMQ_DONTWAIT) < 0)
      return errno != EHOSTUNREACH;
    const std::string bytes = reply.SerializeAsString();
    while (zmq_send(socket_.handle(), bytes.data(), bytes.size(), 0) < 0 && errno == EINTR) continue;
    return true;
  }

  /// Returns the clients that are gone.
  std::vector<std::string> send_news_to_all() {
    std::unique_lock lock(mutex_);
    const wire::Reply news = std::exchange(news_, {});
    has_news_ = false;
    lock.unlock();
    std::vector<std::string> gone;
    for (const auto& [client, session] : sessions_) {
      if (!send(client, news)) gone.push_back(client);
    }
    return gone;
  }

  /// With no news, it still tells each side that the other is there.
  void send_news() {
    const std::vector<std::string> gone = send_news_to_all();
    // What a client sent before it died is still kept.
    if (gone.empty() || (socket_.get(zmq::sockopt::events) & ZMQ_POLLIN) != 0) return;
    for (const std::string& client : gone) sessions_.erase(client);
    client_count_ = sessions_.size();
  }

  Commons commons_;
  zmq::context_t context_;
  zmq::socket_t socket_{context_, zmq::socket_type::router};
  std::map<std::string, Session> sessions_;
  /// Kept for their room.
  wire::Request request_;
  wire::Reply reply_;

  std::atomic<size_t> client_count_ = 0;
  std::atomic<bool> has_had_client_ = false;
  std::atomic<bool> has_news_ = false;
  mutable std::mutex mutex_;
  Status status_;
  wire::Reply news_;
  std::mutex lending_;
  bool is_lent_ = false;
  /// Last, so that they are joined before anything that they use is gone.
  std::jthread heart_;
  std::jthread thread_;
};

Server::Server(const command::Settings& settings, StageOpener open_stage, Log& log)
    : state_(std::make_unique<State>(settings, std::move(open_stage), log)) {}

Server::~Server() = default;

void Server::announce(const world::Happening& happening) {
  state_->announce(static_cast<wire::EventKind>(int{wire::EVENT_KIND_KEY} + happening.kind), happening.name);
}

void Server::warn(std::string text) { state_->announce(wire::EVENT_KIND_WARNING, std::move(text)); }

void Server::start() { state_->start(); }

void Server::stop() { state_->stop(); }

Status Server::status() const { return state_->status(); }

bool Server::has_served() const { return state_->has_served(); }

bool has_native_connect(const command::Settings& settings) {
  return std::ranges::any_of(settings.connect(), is_native);
}

}  // namespace earthrise::link::native
