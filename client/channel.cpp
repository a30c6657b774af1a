#include "channel.h"

#include <sstream>
#include <utility>

namespace earthrise::client {
namespace {

constexpr std::chrono::milliseconds check_period(20);
constexpr uint64_t bytes_between_receipts = 1 << 19;
constexpr uint64_t most_in_flight = 1 << 22;
constexpr uint64_t most_kept_for_a_viewer = 1 << 28;
/// Roughly what ZeroMQ keeps beside a message.
constexpr uint64_t overhead = 256;

}  // namespace

Channel::Channel(const Options& options)
    : timeout_(options.timeout),
      address_(address_of(options)),
      launch_(Launch::if_wanted(options, address_)) {
  socket_.set(zmq::sockopt::linger, 0);
  socket_.set(zmq::sockopt::sndhwm, 0);
  socket_.set(zmq::sockopt::rcvhwm, 0);
  socket_.set(zmq::sockopt::reconnect_ivl, static_cast<int>(check_period.count()));
  socket_.set(zmq::sockopt::rcvtimeo, static_cast<int>(check_period.count()));
  zmq_socket_monitor(socket_.handle(), "inproc://monitor", ZMQ_EVENT_DISCONNECTED);
  monitor_.set(zmq::sockopt::linger, 0);
  monitor_.connect("inproc://monitor");
  socket_.connect("tcp://" + address_.text());
  wire::Request request;
  request.mutable_hello()->set_version(wire::VERSION_PRESENT);
  request.mutable_hello()->set_mode(options.mode);
  send(request);
}

void Channel::send(wire::Request& request) {
  throw_if_lost();
  request.set_number(++last_number_);
  sent_ += request.ByteSizeLong() + overhead;
  if (request.ask() == wire::ASK_NOTHING && sent_ - asked_ >= bytes_between_receipts)
    request.set_ask(wire::ASK_RECEIPT);
  if (unanswered_.empty()) last_heard_ = Clock::now();
  if (request.ask() != wire::ASK_NOTHING) unanswered_.emplace_back(last_number_, asked_ = sent_);
  zmq::message_t message(request.ByteSizeLong());
  request.SerializeWithCachedSizesToArray(message.data<uint8_t>());
  // The queue has no limit, so it refuses only once ZeroMQ has given up the connection.
  while (zmq_msg_send(message.handle(), socket_.handle(), ZMQ_DONTWAIT) < 0) {
    if (errno == EINTR) continue;
    check_viewer();
    lose(ER_NO_VIEWER, "what listens at " + address_.text() + " is not an Earthrise viewer.");
  }
}

const wire::Reply& Channel::ask(wire::Request& request) {
  send(request);
  wait_until([&] { return unanswered_.empty(); });
  return reply_;
}

void Channel::listen() {
  throw_if_lost();
  while (receive(zmq::recv_flags::dontwait)) continue;
  if (Clock::now() - last_checked_ < check_period) return;
  check_viewer();
  // One that is yet to come may take as long as it likes, while nothing waits for it.
  if (is_welcome_ && unanswered_.size() > 1) check_silence();
}

void Channel::wait_for_room() {
  listen();
  wait_until([&] { return sent_ - taken_ <= (is_welcome_ ? most_in_flight : most_kept_for_a_viewer); });
}

template <class Predicate>
void Channel::wait_until(const Predicate& is_done) {
  if (!is_welcome_) last_heard_ = Clock::now();
  while (!is_done()) {
    if (receive(zmq::recv_flags::none)) continue;
    check_viewer();
    check_silence();
  }
}

void Channel::check_silence() {
  // A busy viewer still says that it is there, twice a second.
  if (Clock::now() - last_heard_ < timeout_) return;
  std::ostringstream message;
  if (is_welcome_) {
    message << "the viewer at " << address_.text() << " has not answered for " << timeout_.count()
            << " s. If it is only busy, raise the timeout.";
  } else {
    message << "no viewer came to " << address_.text() << " in " << timeout_.count()
            << " s. Start one with `earthrise run --listen native://" << address_.text() << "`.";
  }
  lose(ER_NO_VIEWER, message.str());
}

bool Channel::receive(zmq::recv_flags flags) {
  zmq::message_t message;
  if (zmq_msg_recv(message.handle(), socket_.handle(), static_cast<int>(flags)) < 0) return false;
  if (!reply_.ParseFromArray(message.data(), static_cast<int>(message.size())))
    lose(ER_OTHER_VERSION, "what answers at " + address_.text() + " is not an Earthrise viewer.");
  take_reply();
  return true;
}

void Channel::take_reply() {
  constexpr size_t most_events = 256;
  if (reply_.version() != 0 && reply_.version() != wire::VERSION_PRESENT) {
    lose(ER_OTHER_VERSION,
         "the viewer at " + address_.text() + " speaks version " + std::to_string(reply_.version()) +
             " of the protocol, and this client version " + std::to_string(wire::VERSION_PRESENT) +
             ". Install the same release of Earthrise on both.");
  }
  if (!reply_.farewell().empty())
    lose(ER_NO_VIEWER, "the viewer at " + address_.text() + ' ' + reply_.farewell());
  is_welcome_ = true;
  last_heard_ = Clock::now();
  for (; !unanswered_.empty() && unanswered_.front().first <= reply_.number(); unanswered_.pop_front())
    taken_ = unanswered_.front().second;
  for (const wire::Event& event : reply_.event()) {
    if (event.kind() != wire::EVENT_KIND_REFUSAL) {
      events_.push_back(event);
    } else if (!refusal_) {
      refusal_ = event.text();
    }
    if (events_.size() > most_events) events_.pop_front();
  }
}

void Channel::check_viewer() {
  last_checked_ = Clock::now();
  zmq::message_t news;
  const bool is_cut_off = zmq_msg_recv(news.handle(), monitor_.handle(), ZMQ_DONTWAIT) >= 0;
  // One that found the port taken by another client's viewer has ended, and that one will do.
  if (launch_ && !is_welcome_ && launch_->has_ended() && !is_free(address_)) launch_.reset();
  const bool has_failed = launch_ && launch_->has_ended() && !is_welcome_;
  if (!is_cut_off && !has_failed) return;
  while (receive(zmq::recv_flags::none)) continue;
  const std::string last_words = launch_ ? launch_->last_words() : "";
  lose(ER_NO_VIEWER,
       (is_welcome_ || launch_ ? "the viewer at " + address_.text() + " has gone."
                               : "what listens at " + address_.text() + " is not an Earthrise viewer.") +
           (last_words.empty() ? "" : " It said: " + last_words));
}

void Channel::part() {
  if (launch_) launch_->wait_for_end(Clock::now() + std::chrono::duration_cast<Clock::duration>(timeout_));
}

void Channel::lose(int code, const std::string& message) {
  loss_.emplace(code, message);
  socket_.close();
  throw Failure(code, message);
}

void Channel::throw_if_lost() const {
  if (loss_) throw Failure(loss_->code(), loss_->what());
}

void Channel::throw_any_refusal() {
  if (const std::optional<std::string> refusal = std::exchange(refusal_, {}))
    throw Failure(ER_REFUSED, *refusal);
}

std::optional<wire::Event> Channel::next_event() {
  if (events_.empty()) listen();
  if (events_.empty()) return {};
  wire::Event event = std::move(events_.front());
  events_.pop_front();
  return event;
}

}  // namespace earthrise::client
