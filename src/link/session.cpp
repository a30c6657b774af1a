#include "link/session.h"

#include "core/error.h"
#include "link/cigi/session.h"
#include "link/dis/session.h"
#include "link/flightgear/session.h"
#include "link/vsap/session.h"

namespace earthrise::link {

std::unique_ptr<Session> open_session(const command::Connect& connect, const command::Settings& settings) {
  switch (connect.protocol()) {
    case command::PROTOCOL_CIGI:
      return cigi::open_session(connect, settings);
    case command::PROTOCOL_FLIGHTGEAR:
      return flightgear::open_session(connect);
    case command::PROTOCOL_DIS:
      return dis::open_session(connect, settings);
    default:
      return vsap::open_session(connect);
  }
}

void Desk::pass(const net::Datagram& datagram, RunTime time, Session& session) {
  set_time(time);
  sender_ = datagram.sender;
  faults_.clear();
  is_stale_ = false;
  session.take(datagram, *this);

  Counters& count = *counters_;
  const std::array of_fault{&count.malformed, &count.unlisted_type, &count.invalid_pose, &count.unknown_index,
                            &count.refused};
  for (const Fault fault : faults_) ++*of_fault.at(static_cast<size_t>(fault));
  ++count.received;
  if (!faults_.empty()) ++count.rejected;
  if (is_stale_) ++count.stale;
}

bool Desk::apply(const command::Command& command) {
  try {
    world_->apply(command, now_);
    outbox.has_changed_world = true;
    return true;
  } catch (const InputError& error) {
    // Causes that differ only in their numbers are one.
    std::string topic = error.what();
    std::erase_if(
        topic, [](char c) { return std::string_view("0123456789.+-e").find(c) != std::string_view::npos; });
    fault(Fault::refused, fmt::format("is partly refused: {}", error.what()), topic);
    return false;
  }
}

void Desk::fault(Fault fault, const std::string& complaint, const std::string& topic) {
  faults_.insert(fault);
  warn(fault, topic, complaint);
}

void Desk::warn_once(const std::string& topic, const std::string& complaint) { warn({}, topic, complaint); }

void Desk::warn(std::optional<Fault> fault, const std::string& topic, const std::string& complaint) {
  // Garbage brings a new topic with every datagram.
  const size_t most_topics = fault ? 8 : 32;
  std::set<std::string>& topics = warned_[fault];
  if (topics.size() < most_topics && topics.insert(topic).second)
    log_->warn(fmt::format("{}: a datagram from {} {}", name_, to_string(sender_), complaint));
}

}  // namespace earthrise::link
