#include "link/vsap/session.h"

#include <fmt/core.h>

#include "link/connect.h"

namespace earthrise::link::vsap {

Session::Session(const command::Connect& connect, std::string name, Log& log)
    : types_(type_table_of(connect)), datum_(connect.datum()), name_(std::move(name)), log_(&log) {}

Session::Outcome Session::apply(const net::Datagram& datagram, RunTime now, world::World& world,
                                Counters& counters) {
  const Decoded decoded = decode(datagram.bytes, types_);
  command::PoseBatch& batch = *command_.mutable_poses();
  batch.Clear();
  batch.set_datum(datum_);
  std::optional<int> unknown_index;
  bool stale = false;
  for (const command::HostPose& pose : decoded.poses) {
    if (!world.has_index(pose.index)) {
      unknown_index = pose.index;
    } else if (order_.take(pose.index, pose.time)) {
      command::append(batch, pose);
    } else {
      stale = true;
    }
  }
  world.apply(command_, now);

  report_faults(decoded, datagram, counters);
  if (unknown_index && ++counters.unknown_index == 1) {
    warn(datagram,
         fmt::format("moves index {0}, which no aircraft has. Add <aircraft index=\"{0}\"/> to the scene.",
                     *unknown_index));
  }
  ++counters.received;
  if (stale) ++counters.stale;
  if (decoded.fault != Fault::none || decoded.invalid_poses > 0 || unknown_index) ++counters.rejected;
  return {batch.index_size() > 0,
          decoded.wants_reply ? encode_reply(decoded.version) : std::vector<std::byte>()};
}

void Session::report_faults(const Decoded& decoded, const net::Datagram& datagram, Counters& counters) {
  // Garbage names a new type in every datagram, so only the first few are worth a warning.
  constexpr size_t most_type_warnings = 8;
  if (decoded.fault == Fault::malformed && ++counters.malformed == 1) {
    warn(datagram,
         fmt::format("is malformed: its {} bytes do not hold what its headers announce. Check that the "
                     "host sends VSAP, and the sizes in <connect>.",
                     datagram.bytes.size()));
  }
  if (decoded.fault == Fault::unlisted_object || decoded.fault == Fault::unlisted_setup) {
    ++counters.unlisted_type;
    const char* element = decoded.fault == Fault::unlisted_object ? "object" : "setup";
    if (warned_types_.size() < most_type_warnings &&
        warned_types_.emplace(decoded.fault, decoded.unlisted_type).second) {
      warn(datagram, fmt::format("holds {0} type {1}, which needs a size; the rest of it is dropped. Add "
                                 "<{0} type=\"{1}\" size=\"BYTES\"/> to <connect>.",
                                 element, decoded.unlisted_type));
    }
  }
  if (decoded.invalid_poses > 0 && ++counters.invalid_pose == 1) {
    warn(datagram, "holds a pose with a NaN, an infinity or an impossible place. Check the host's values.");
  }
}

void Session::warn(const net::Datagram& datagram, const std::string& message) {
  log_->warn(fmt::format("{}: a datagram from {} {}", name_, to_string(datagram.sender), message));
}

}  // namespace earthrise::link::vsap
