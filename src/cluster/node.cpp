#include "cluster/node.h"

#include <deque>
#include <utility>

#include "cluster/key.h"
#include "cluster/messages.h"
#include "command/file_names.h"
#include "core/error.h"

namespace earthrise::cluster {
namespace {
namespace following {

using namespace std::chrono_literals;

constexpr RunTime between_hellos = 300ms;
constexpr RunTime longest_silence = 5s;
constexpr RunTime first_retry = 1s;
constexpr RunTime longest_retry = 60s;

}  // namespace following
}  // namespace

class Node::State {
 public:
  State(const Terms& terms, world::World* world, Log& log) : terms_(terms), world_(world), log_(log) {
    require_key(terms);
    socket_.set(zmq::sockopt::linger, 200);
    // Nothing piles up for a leader that is not there, and one that has vanished is called again.
    socket_.set(zmq::sockopt::immediate, true);
    socket_.set(zmq::sockopt::heartbeat_ivl, 2000);
    socket_.set(zmq::sockopt::heartbeat_timeout, 10000);
    socket_.set(zmq::sockopt::connect_timeout, 3000);
    if (!terms.key.empty()) {
      const KeyPair pair = pair_of(terms.key);
      socket_.set(zmq::sockopt::curve_serverkey, pair.open);
      socket_.set(zmq::sockopt::curve_publickey, pair.open);
      socket_.set(zmq::sockopt::curve_secretkey, pair.secret);
    }
    if (terms.address.port == 0 || zmq_connect(socket_.handle(), endpoint().c_str()) != 0)
      throw InputError("cannot join {}. Give the address and port that the leader printed.",
                       to_string(terms.address));
  }

  std::optional<Cue> next(RunTime patience) {
    const WallClock::time_point until = WallClock::now() + patience;
    if (!heard_) heard_ = WallClock::now();
    for (receive(); frames_.empty() && !is_dismissed; receive()) {
      call();
      if (WallClock::now() >= until) break;
      wait_for_any({&socket_}, std::min(until, WallClock::now() + following::between_hellos / 4));
    }
    begun_ = WallClock::now();
    std::optional<Cue> newest;
    for (; !frames_.empty(); frames_.pop_front()) {
      if (std::optional<Cue> cue = take(frames_.front())) newest = std::move(cue);
    }
    if (has_gap_) call();
    if (newest) digest_ = newest->digest;
    return has_gap_ ? std::nullopt : newest;
  }

  void meet(uint64_t digest) {
    const WallClock::time_point now = WallClock::now();
    lockstep::Word word;
    word.mutable_ready()->set_milliseconds(static_cast<float>(1000 * to_seconds(now - begun_)));
    word.mutable_ready()->set_agrees(digest == digest_);
    if (digest == digest_) {
      retry_ = following::first_retry;
    } else if (world_ != nullptr && now - restored_ > retry_) {
      // If that does not help, it is asked for ever more seldom.
      word.set_wants_world(true);
      restored_ = now;
      retry_ = std::min(2 * retry_, following::longest_retry);
    }
    say(word);
    // The leader's own frame may take longer than the deadline.
    const WallClock::time_point until = now + std::max<RunTime>(2 * deadline_, std::chrono::seconds(1));
    for (receive(); swapped_ != taken_ && frames_.empty() && !is_dismissed && WallClock::now() < until;
         receive())
      wait_for_any({&socket_}, until);
  }

  bool is_dismissed = false;

 private:
  [[nodiscard]] std::string endpoint() const { return "tcp://" + to_string(terms_.address); }

  void say(lockstep::Word& word) {
    word.set_frame(taken_);
    const std::string bytes = word.SerializeAsString();
    if (zmq_send(socket_.handle(), bytes.data(), bytes.size(), ZMQ_DONTWAIT) >= 0) spoken_ = WallClock::now();
  }

  void leave() {
    is_dismissed = true;
    lockstep::Word word;
    word.set_leaves(true);
    say(word);
  }

  void call() {
    const WallClock::time_point now = WallClock::now();
    if (now - heard_.value() > following::longest_silence + 2 * deadline_) {
      if (!std::exchange(is_waiting_, true))
        log_.warn(fmt::format(
            "no leader answers at {}; it is called until one does. Does it run, with the same key?",
            to_string(terms_.address)));
      // ZeroMQ gives up for good on a leader that refuses its key, though the next may not.
      zmq_disconnect(socket_.handle(), endpoint().c_str());
      zmq_connect(socket_.handle(), endpoint().c_str());
      heard_ = now;
    }
    if (now - spoken_ < following::between_hellos) return;
    lockstep::Word word;
    *word.mutable_hello() = hello_of(terms_);
    word.set_wants_world(has_gap_);
    say(word);
  }

  void receive() {
    for (std::vector<std::string> parts; !(parts = take_message(socket_)).empty();) {
      lockstep::Order order;
      if (!order.ParseFromString(parts.front())) continue;
      heard_ = WallClock::now();
      is_waiting_ = false;
      if (order.has_refusal()) throw InputError("{}", order.refusal());
      if (order.has_swap()) swapped_ = order.swap();
      if (order.dismissal()) leave();
      if (order.frame().is_fresh()) frames_.clear();
      if (order.has_frame()) frames_.push_back(std::move(*order.mutable_frame()));
    }
  }

  std::optional<Cue> take(const lockstep::Frame& frame) {
    std::optional<Cue> cue = cue_of(frame);
    has_gap_ = !cue || (!frame.is_fresh() && (has_gap_ || frame.number() != taken_ + 1));
    taken_ = frame.number();
    if (has_gap_) return {};
    if (frame.is_fresh()) start_from(frame);
    for (const lockstep::Change& change : frame.change()) apply(change);
    return cue;
  }

  void start_from(const lockstep::Frame& frame) {
    deadline_ = RunTime(frame.deadline());
    restored_ = WallClock::now();
    own_names_.clear();
    const std::vector<Identity::File>& files = terms_.identity.files;
    for (int n = 0; n < frame.file_size() && frame.file_size() == std::ssize(files); ++n)
      own_names_[frame.file(n)] = files[n].name;
    if (frame.world().empty() != (world_ == nullptr))
      throw InputError(
          "one of the leader and this node plays a recording or a track, and one does not. Give both the "
          "same source.");
    try {
      if (world_ != nullptr)
        world_->restore(frame.world(), [&](const std::string& name) { return own_name(name); });
    } catch (const InputError& error) {
      throw InputError("the leader's world does not fit this node's scene: {} Give both the same.",
                       error.what());
    }
  }

  [[nodiscard]] std::string own_name(const std::string& name) const {
    return own_names_.contains(name) ? own_names_.at(name) : name;
  }

  void apply(const lockstep::Change& change) {
    command::Command command;
    if (world_ == nullptr || !command.ParseFromString(change.command())) return;
    if (command::may_name_files(command))
      command::for_each_file_name(
          command, [&](std::string_view /*kind*/, std::string& name) { name = own_name(name); });
    try {
      world_->apply(command, RunTime(change.time()));
    } catch (const InputError& error) {
      log_.warn_once(error.what(), fmt::format("one of the leader's commands fails here: {}", error.what()));
    }
  }

  Terms terms_;
  world::World* world_;
  Log& log_;
  zmq::context_t context_;
  zmq::socket_t socket_{context_, zmq::socket_type::dealer};
  /// Those that have come, and are yet to be applied.
  std::deque<lockstep::Frame> frames_;
  /// By the leader's.
  std::map<std::string, std::string> own_names_;
  /// Only a fresh frame will do.
  bool has_gap_ = true;
  bool is_waiting_ = false;
  uint64_t taken_ = 0;
  uint64_t swapped_ = 0;
  uint64_t digest_ = 0;
  RunTime deadline_{0};
  RunTime retry_ = following::first_retry;
  std::optional<WallClock::time_point> heard_;
  WallClock::time_point spoken_;
  WallClock::time_point begun_;
  WallClock::time_point restored_;
};

Node::Node(const Terms& terms, world::World* world, Log& log)
    : state_(std::make_unique<State>(terms, world, log)) {}

Node::~Node() = default;

std::optional<Cue> Node::next(RunTime patience) { return state_->next(patience); }

void Node::meet(uint64_t digest) { state_->meet(digest); }

bool Node::is_dismissed() const { return state_->is_dismissed; }

}  // namespace earthrise::cluster
