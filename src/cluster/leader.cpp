#include "cluster/leader.h"

#include <algorithm>
#include <utility>

#include "cluster/key.h"
#include "cluster/messages.h"
#include "cluster/peer.h"
#include "command/schema.pb.h"
#include "core/error.h"
#include "core/text.h"

namespace earthrise::cluster {
namespace {
namespace leading {

using State = NodeStatus::State;

constexpr size_t most_nodes = 256;
constexpr int most_words_at_once = 4096;

/// Without control characters, and not too long.
std::string printable(const std::string& text) {
  std::string plain = ensure_utf8(text.substr(0, 200));
  std::erase_if(plain, [](char letter) { return (letter >= 0 && letter < ' ') || letter == '\x7f'; });
  return plain;
}

struct Member {
  Peer peer;
  /// As the user was last told.
  NodeStatus told;
};

}  // namespace leading
}  // namespace

class Leader::State {
 public:
  State(const Terms& terms, Log& log) : terms_(terms), log_(log) {
    require_key(terms);
    socket_.set(zmq::sockopt::linger, 500);
    socket_.set(zmq::sockopt::router_mandatory, true);
    socket_.set(zmq::sockopt::maxmsgsize, int64_t{16} << 20);
    porter_.set(zmq::sockopt::linger, 0);
    strangers_.set(zmq::sockopt::linger, 0);
    if (!terms.key.empty()) {
      const KeyPair pair = pair_of(terms.key);
      known_key_.resize(32);
      zmq_z85_decode(reinterpret_cast<uint8_t*>(known_key_.data()), pair.open.c_str());
      porter_.bind("inproc://zeromq.zap.01");
      socket_.set(zmq::sockopt::zap_domain, "earthrise");
      socket_.set(zmq::sockopt::curve_server, true);
      socket_.set(zmq::sockopt::curve_secretkey, pair.secret);
      // With a key of its own, or none, a caller never gets as far as the porter.
      zmq_socket_monitor(socket_.handle(), "inproc://strangers", ZMQ_EVENT_HANDSHAKE_FAILED_PROTOCOL);
      strangers_.connect("inproc://strangers");
    }
    if (zmq_bind(socket_.handle(), ("tcp://" + to_string(terms.address)).c_str()) != 0)
      throw InputError("cannot lead on {}: {}. Choose another port or address.", to_string(terms.address),
                       zmq_strerror(errno));
    terms_.address = net::parse_endpoint(socket_.get(zmq::sockopt::last_endpoint)).address;
  }

  ~State() {
    lockstep::Order order;
    order.set_dismissal(true);
    std::erase_if(members_, [&](const auto& each) { return !post(each.first, order.SerializeAsString()); });
    // ZeroMQ drops what a node has not read when its link closes.
    const WallClock::time_point until =
        WallClock::now() +
        std::clamp<RunTime>(terms_.deadline, std::chrono::seconds(2), std::chrono::seconds(10));
    for (; !members_.empty() && WallClock::now() < until;
         wait_for_any({&socket_}, members_.empty() ? WallClock::now() : until)) {
      for (std::vector<std::string> parts;
           WallClock::now() < until && !(parts = take_message(socket_)).empty();) {
        if (lockstep::Word word; word.ParseFromString(parts.back()) && word.leaves())
          members_.erase(parts.front());
      }
    }
    while (!take_message(strangers_).empty()) {
    }
    zmq_socket_monitor(socket_.handle(), nullptr, 0);
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  void note(const command::Command& command, RunTime time) {
    if (!is_noting_) return;
    lockstep::Change& change = *noted_.Add();
    change.set_time(time.count());
    change.set_command(command.SerializeAsString());
  }

  void listen() {
    for (std::vector<std::string> request; !(request = take_message(porter_)).empty();) admit(request);
    while (!take_message(strangers_).empty())
      log_.warn_once("stranger", "a caller has another key, or none, and is kept out of the cluster.");
    for (int n = 0; n < leading::most_words_at_once; ++n) {
      const std::vector<std::string> parts = take_message(socket_);
      if (parts.empty()) break;
      if (lockstep::Word word; parts.size() == 2 && word.ParseFromString(parts[1])) hear(parts[0], word);
    }
  }

  void take_changes(const world::World& world) {
    const auto any = [&](auto has) {
      return std::ranges::any_of(members_, [&](const auto& each) { return (each.second.peer.*has)(); });
    };
    changes_.Swap(&noted_);
    if (any(&Peer::wants_world)) world_ = world.save();
    is_noting_ = !world_.empty() || any(&Peer::is_fed);
  }

  uint64_t send(Cue& cue) {
    cue.number = ++number_;
    lockstep::Order order;
    lockstep::Frame& frame = *order.mutable_frame() = frame_of(cue);
    frame.mutable_change()->Swap(&changes_);
    const std::string usual = order.SerializeAsString();
    std::string fresh;
    for (auto& [id, member] : members_) {
      Peer& peer = member.peer;
      if (peer.wants_world() && fresh.empty()) fresh = freshened(order);
      if (!peer.wants_world() && !peer.is_fed()) continue;
      const std::string& bytes = peer.wants_world() ? fresh : usual;
      post(id, bytes) ? peer.note_sent(number_, bytes.size(), peer.wants_world(), WallClock::now())
                      : peer.lose();
    }
    return number_;
  }

  void meet() {
    for (listen();; listen()) {
      WallClock::time_point until;
      for (const auto& [id, member] : members_)
        until = std::max(until, member.peer.awaited_until().value_or(until));
      if (WallClock::now() >= until) break;
      wait_for_any({&socket_, &porter_}, until);
    }
    lockstep::Order order;
    order.set_swap(number_);
    const std::string bytes = order.SerializeAsString();
    for (auto& [id, member] : members_) {
      if (member.peer.is_fed() && !post(id, bytes)) member.peer.lose();
    }
    for (auto& [id, member] : members_) {
      member.peer.end_frame(WallClock::now());
      tell_of(member);
    }
    forget_replaced();
  }

  [[nodiscard]] Status status() const {
    Status status{terms_.address, {}, bytes_sent_};
    for (const auto& [id, member] : members_) status.nodes.push_back(member.peer.status(WallClock::now()));
    std::ranges::sort(status.nodes, {}, &NodeStatus::name);
    return status;
  }

 private:
  bool post(const std::string& id, const std::string& bytes) {
    const auto put = [&](const std::string& part, int more) {
      int result = 0;
      while ((result = zmq_send(socket_.handle(), part.data(), part.size(), more | ZMQ_DONTWAIT)) < 0 &&
             errno == EINTR) {
      }
      return result >= 0;
    };
    if (!put(id, ZMQ_SNDMORE) || !put(bytes, 0)) return false;
    bytes_sent_ += bytes.size();
    return true;
  }

  std::string freshened(lockstep::Order& order) {
    lockstep::Frame& frame = *order.mutable_frame();
    frame.clear_change();
    frame.set_is_fresh(true);
    frame.set_world(std::exchange(world_, {}));
    frame.set_deadline(terms_.deadline.count());
    for (const Identity::File& file : terms_.identity.files) frame.add_file(file.name);
    return order.SerializeAsString();
  }

  /// Answers ZeroMQ's question whether a caller may come in (ZAP, RFC 27).
  void admit(const std::vector<std::string>& request) {
    const bool is_known = request.size() == 7 && request[5] == "CURVE" && request[6] == known_key_;
    if (!is_known)
      log_.warn_once("stranger",
                     fmt::format("{} has another key, and is kept out of the cluster.", request.at(3)));
    for (const std::string& part :
         {request.at(0), request.at(1), std::string(is_known ? "200" : "400"), std::string(), std::string()})
      zmq_send(porter_.handle(), part.data(), part.size(), ZMQ_SNDMORE);
    zmq_send(porter_.handle(), "", 0, 0);
  }

  void hear(const std::string& id, const lockstep::Word& word) {
    const WallClock::time_point now = WallClock::now();
    if (!members_.contains(id) && word.has_hello() && make_room()) welcome(id, word.hello());
    const auto found = members_.find(id);
    if (found == members_.end()) return;
    found->second.peer.hear(word.frame(), word.wants_world(), now);
    if (word.has_ready())
      found->second.peer.take_ready(word.ready().milliseconds(), word.ready().agrees(), now);
  }

  bool make_room() {
    if (members_.size() >= leading::most_nodes)
      std::erase_if(members_,
                    [](const auto& each) { return each.second.told.state == leading::State::gone; });
    if (members_.size() < leading::most_nodes) return true;
    log_.warn_once("full",
                   fmt::format("a cluster has at most {} nodes, so more are kept out.", leading::most_nodes));
    return false;
  }

  void welcome(const std::string& id, const lockstep::Hello& hello) {
    NodeStatus status{leading::printable(hello.name()), leading::printable(hello.channels())};
    if (hello.protocol() == protocol_version) {
      status.differences = differences_of(hello, terms_.identity);
    } else {
      status.state = leading::State::refused;
      status.differences = {"version, which is too far off to follow"};
      lockstep::Order order;
      order.set_refusal(
          fmt::format("the leader runs Earthrise {}, which this version cannot follow. Install that here.",
                      terms_.identity.program));
      post(id, order.SerializeAsString());
    }
    tell_of(members_.emplace(id, leading::Member{Peer(status, terms_.deadline, WallClock::now()), {}})
                .first->second);
  }

  void tell_of(leading::Member& member) {
    using leading::State;
    const NodeStatus now = member.peer.status(WallClock::now());
    const NodeStatus before = std::exchange(member.told, now);
    const auto is_away = [](State state) { return state == State::silent || state == State::gone; };
    if (now.differences != before.differences && !now.differences.empty())
      log_.warn(fmt::format("node {} differs from the leader in its {}.", quote(now.name),
                            join(now.differences, "and its")));
    if (now.state == before.state) return;
    if (is_away(now.state)) {
      log_.warn(fmt::format("node {} is {}; the others go on.", quote(now.name), word_for(now.state)));
    } else if (now.state == State::late) {
      log_.warn_once(
          "late " + now.name,
          fmt::format("node {} missed the deadline of {:g} s, and is not waited for while it is late.",
                      quote(now.name), to_seconds(terms_.deadline)));
    } else if (now.state == State::in_step && (now.missed == 0 || is_away(before.state))) {
      log_.say(fmt::format("earthrise: node {} is in step", quote(now.name)));
    }
  }

  /// A node that was restarted comes back as another, with the same name.
  void forget_replaced() {
    std::erase_if(members_, [&](const auto& each) {
      const leading::Member& own = each.second;
      const bool is_there = own.told.state == leading::State::in_step ||
                            own.told.state == leading::State::late ||
                            (own.told.state == leading::State::joining &&
                             WallClock::now() - own.peer.heard() < std::chrono::seconds(10));
      return !is_there && std::ranges::any_of(members_, [&](const auto& other) {
        return other.second.told.name == own.told.name && other.second.peer.heard() > own.peer.heard();
      });
    });
  }

  Terms terms_;
  Log& log_;
  zmq::context_t context_;
  zmq::socket_t porter_{context_, zmq::socket_type::rep};
  zmq::socket_t strangers_{context_, zmq::socket_type::pair};
  zmq::socket_t socket_{context_, zmq::socket_type::router};
  std::string known_key_;
  /// By their sockets' ids.
  std::map<std::string, leading::Member> members_;
  uint64_t number_ = 0;
  uint64_t bytes_sent_ = 0;

  // The world's own lock guards these two.
  bool is_noting_ = false;
  google::protobuf::RepeatedPtrField<lockstep::Change> noted_;

  // For the coming frame.
  google::protobuf::RepeatedPtrField<lockstep::Change> changes_;
  std::string world_;
};

Leader::Leader(const Terms& terms, Log& log) : state_(std::make_unique<State>(terms, log)) {}

Leader::~Leader() = default;

world::World::Journal Leader::journal() {
  return [state = state_.get()](const world::World& /*world*/, const command::Command& command,
                                RunTime time) { state->note(command, time); };
}

void Leader::listen() { state_->listen(); }

void Leader::take_changes(const world::World& world) { state_->take_changes(world); }

uint64_t Leader::send(Cue cue) { return state_->send(cue); }

void Leader::meet() { state_->meet(); }

Status Leader::status() const { return state_->status(); }

}  // namespace earthrise::cluster
