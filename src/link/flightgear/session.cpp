#include "link/flightgear/session.h"

#include <fmt/core.h>

#include "link/flightgear/codec.h"
#include "link/host_clock.h"

namespace earthrise::link::flightgear {
namespace {

/// In the order of command::Channel.
using Channels = std::array<std::optional<double>, world::moving_channels>;

/// The sender's elevator is positive with its trailing edge down, and its rudder with that to the left.
Channels channels_of(const Record& record) {
  constexpr double cruising_rpm = 2400;
  std::optional<double> rotors;
  // Turbines report no speed.
  if (record.rpm) rotors = *record.rpm == 0 && record.is_running ? 1 : *record.rpm / cruising_rpm;
  return {record.gear,
          record.flaps,
          record.left_aileron,
          -record.elevator,
          -record.rudder,
          std::max(record.spoilers, record.speed_brake),
          rotors};
}

class FlightGearSession : public Session {
 public:
  explicit FlightGearSession(const command::Connect& connect)
      : index_(connect.index()), datum_(connect.datum()) {}

  void take(const net::Datagram& datagram, Desk& desk) override {
    std::optional<Record> record = decode(datagram.bytes);
    if (!record) {
      return desk.fault(Fault::malformed,
                        fmt::format("is malformed: its {} bytes are no native FDM record. Send version 24, "
                                    "which has 408 bytes, in network byte order.",
                                    datagram.bytes.size()));
    }
    if (!desk.world().has_index(index_)) {
      return desk.fault(
          Fault::unknown_index,
          fmt::format("moves index {0}, which no aircraft has. Add <aircraft index=\"{0}\"/> to the scene.",
                      index_));
    }
    if (!command::is_valid(record->pose))
      return desk.fault(
          Fault::invalid_pose,
          "holds a NaN, an infinity or an impossible place. Check that the host sends radians.");

    command::Command command;
    command::PoseBatch& batch = *command.mutable_poses();
    batch.set_datum(datum_);
    const Timing timing = clock_.place({}, desk.now());
    record->pose.index = index_;
    record->pose.time = to_seconds(desk.now()) - timing.age;
    command::append(batch, record->pose);
    append(batch, timing);
    desk.apply(command);
    set_channels(channels_of(*record), desk);
  }

 private:
  void set_channels(const Channels& channels, Desk& desk) {
    command::Command command;
    for (size_t i = 0; i < channels.size(); ++i) {
      const std::optional<double> value = channels.at(i);
      if (value && std::exchange(last_.at(i), value) != value)
        command::append(*command.mutable_channels(), index_, static_cast<command::Channel>(i), *value);
    }
    if (command.has_channels()) desk.apply(command);
  }

  int index_;
  command::Datum datum_;
  HostClock clock_;
  Channels last_;
};

}  // namespace

std::unique_ptr<Session> open_session(const command::Connect& connect) {
  return std::make_unique<FlightGearSession>(connect);
}

}  // namespace earthrise::link::flightgear
