#include "link/vsap/session.h"

#include <fmt/core.h>

#include "link/host_clock.h"
#include "link/vsap/fields.h"
#include "link/vsap/heights.h"
#include "link/vsap/order.h"

namespace earthrise::link::vsap {
namespace {

void report_faults(const Decoded& decoded, const net::Datagram& datagram, Desk& desk) {
  if (decoded.fault == Fault::malformed) {
    desk.fault(link::Fault::malformed,
               fmt::format("is malformed: its {} bytes do not hold what its headers announce. Check that the "
                           "host sends VSAP, and the sizes in <connect>.",
                           datagram.bytes.size()));
  }
  if (decoded.fault == Fault::unlisted_object || decoded.fault == Fault::unlisted_setup) {
    const std::string complaint = fmt::format(
        "holds {0} type {1}, which needs a size; the rest of it is dropped. Add <{0} type=\"{1}\" "
        "size=\"BYTES\"/> to <connect>.",
        decoded.fault == Fault::unlisted_object ? "object" : "setup", decoded.unlisted_type);
    desk.fault(link::Fault::unlisted_type, complaint, complaint);
  }
  if (decoded.invalid_poses > 0)
    desk.fault(link::Fault::invalid_pose,
               "holds a pose with a NaN, an infinity or an impossible place. Check the host's values.");
}

void use_terrain(double number, Desk& desk) {
  const world::Snapshot& state = desk.world().state();
  const auto found = std::ranges::find(state.terrains, number, &world::TerrainName::number);
  if (number == 0 ||
      (found != state.terrains.end() && std::cmp_equal(found - state.terrains.begin(), state.terrain)))
    return;
  if (found == state.terrains.end()) {
    return desk.fault(
        link::Fault::refused,
        fmt::format(R"(asks for terrain {0}, which the scene lacks. Add <terrain name="..." number="{0}">.)",
                    number),
        "terrain");
  }
  command::Command command;
  command.mutable_use_terrain()->set_name(found->name);
  desk.apply(command);
}

class VsapSession : public Session {
 public:
  explicit VsapSession(const command::Connect& connect)
      : connect_(std::make_shared<const command::Connect>(connect)), types_(type_table_of(connect)) {}

  void take(const net::Datagram& datagram, Desk& desk) override {
    const Decoded decoded = decode(datagram.bytes, types_);
    report_faults(decoded, datagram, desk);
    move_aircraft(decoded.poses, desk);
    HeightRequests requests{connect_, datagram.sender, decoded.version};
    for (const Kept& kept : decoded.kept) {
      const auto& listed = kept.is_setup ? connect_->setup() : connect_->object();
      const command::TypeSize& type = *std::find_if(
          listed.rbegin(), listed.rend(), [&](const auto& each) { return each.type() == kept.type; });
      if (type.has_reply()) {
        requests.add(type, kept, desk);
      } else {
        set_fields(type, kept, desk);
      }
    }
    std::move(requests).ask(desk);
    if (decoded.wants_reply)
      desk.outbox.after_frame.push_back({datagram.sender, encode_reply(decoded.version)});
  }

 private:
  const world::Entity* aircraft(int number, Desk& desk) const {
    const int64_t index = int64_t{number} + connect_->index();
    const world::Entity* entity =
        number >= 0 && index <= INT32_MAX ? desk.world().with_index(static_cast<int>(index)) : nullptr;
    if (entity == nullptr) {
      desk.fault(
          link::Fault::unknown_index,
          fmt::format("moves index {0}, which no aircraft has. Add <aircraft index=\"{0}\"/> to the scene.",
                      index));
    }
    return entity;
  }

  void move_aircraft(const std::vector<command::HostPose>& poses, Desk& desk) {
    command::PoseBatch& batch = *poses_.mutable_poses();
    batch.Clear();
    batch.set_datum(connect_->datum());
    for (command::HostPose pose : poses) {
      const world::Entity* entity = aircraft(pose.index, desk);
      if (entity == nullptr) continue;
      pose.index = entity->index;
      if (!order_.take(pose.index, pose.time)) {
        desk.note_stale();
        continue;
      }
      command::append(batch, pose);
      append(batch, clocks_[pose.index].place(pose.time, desk.now()));
    }
    if (batch.index_size() > 0) desk.apply(poses_);
  }

  /// Only what has changed becomes a command.
  void set_fields(const command::TypeSize& type, const Kept& kept, Desk& desk) {
    for (const command::Field& field : type.field()) {
      const std::optional<double> value = read_field(field, kept.bytes);
      if (!value) {
        desk.fault(link::Fault::malformed,
                   fmt::format(
                       "has no number at offset {} of type {}. Check the host's values, and the type's size.",
                       field.offset(), kept.type),
                   "field");
      } else if (field.has_holds()) {
        use_terrain(*value, desk);
      } else if (const world::Entity* entity = aircraft(kept.index, desk)) {
        const auto [last, is_new] = values_.try_emplace({entity->index, &field}, *value);
        if (is_new || std::exchange(last->second, *value) != *value)
          desk.apply(command_for(field, *value, *entity));
      }
    }
  }

  static command::Command command_for(const command::Field& field, double value,
                                      const world::Entity& entity) {
    command::Command command;
    value = std::clamp(value, -1e9, 1e9);
    if (field.has_channel()) {
      command::append(*command.mutable_channels(), entity.index, field.channel(), value);
      return command;
    }
    command::Entity& change = *command.mutable_entity();
    change.set_name(entity.name);
    if (field.has_part()) {
      command::Part& part = *change.add_part();
      part.set_name(field.part());
      part.set_freedom(field.freedom());
      part.set_value(value);
    } else {
      command::Switch& state = *change.add_switch_();
      state.set_name(field.switch_());
      state.set_state(static_cast<int>(std::lround(value)));
    }
    return command;
  }

  std::shared_ptr<const command::Connect> connect_;
  TypeTable types_;
  PoseOrder order_;
  /// By index, since several hosts may send to one port.
  std::unordered_map<int, HostClock> clocks_;
  std::map<std::pair<int, const command::Field*>, double> values_;
  /// Used again for each datagram.
  command::Command poses_;
};

}  // namespace

std::unique_ptr<Session> open_session(const command::Connect& connect) {
  return std::make_unique<VsapSession>(connect);
}

}  // namespace earthrise::link::vsap
