#include "link/cigi/session.h"

#include <fmt/format.h>

#include "link/cigi/controls.h"
#include "link/cigi/handshake.h"
#include "link/cigi/host.h"
#include "link/cigi/requests.h"
#include "link/cigi/surroundings.h"

namespace earthrise::link::cigi {
namespace {

using namespace std::chrono_literals;

constexpr int usual_reply_port = 8005;

std::string complaint_of(Flaw flaw, size_t size) {
  if (flaw == Flaw::too_old) return "is of a CIGI older than 3.2. Set the host to 3.3 or 4.0.";
  if (flaw == Flaw::not_cigi)
    return "does not start with an IG Control of CIGI 3.3 or 4.0. Check the host's protocol and port.";
  return fmt::format(
      "is malformed: its {} bytes do not hold the packets that they announce. Check the host's packet sizes.",
      size);
}

template <class Taker, class Given>
void offer(Taker& taker, const Given& packet, Desk& desk) {
  if constexpr (requires { taker.take(packet, desk); }) taker.take(packet, desk);
}

class ImageGenerator final : public Session {
 public:
  ImageGenerator(const command::Connect& connect, const command::Settings& settings)
      : dialect_{version_of(connect)},
        host_{net::resolve_ip(connect.reply_ip()),
              static_cast<uint16_t>(connect.has_reply_port() ? connect.reply_port() : usual_reply_port)},
        follows_sender_(!connect.has_reply_ip()),
        period_(connect.rate() > 0 ? from_seconds(1 / connect.rate()) : 0s),
        entities_(connect, settings,
                  [this](int id, Desk& desk) {
                    controls_.forget(id, desk);
                    requests_.forget(id);
                  }),
        controls_(connect, entities_),
        surroundings_(connect, entities_),
        requests_(connect, entities_) {}

  void take(const net::Datagram& datagram, Desk& desk) override {
    const Message message = decode(datagram.bytes);
    if (message.flaw != Flaw::none) {
      return desk.fault(Fault::malformed, complaint_of(message.flaw, datagram.bytes.size()),
                        std::to_string(static_cast<int>(message.flaw)));
    }
    const auto* control = std::get_if<IgControl>(&message.packets.front());
    if (control == nullptr) {
      return desk.fault(Fault::malformed,
                        "is an image generator's, not a host's. Check that reply-port is the port on which "
                        "the host listens.",
                        "reply");
    }
    dialect_ = message.dialect;
    if (follows_sender_) host_.ip = datagram.sender.ip;
    const Beat beat = beat_of(*control, desk);
    if (!beat.is_stale) take_mode(*control, desk);
    if (mode_ == standby_mode) return explain_standby(message, desk);

    entities_.begin(beat, dialect_.version);
    for (const Packet& packet : message.packets) {
      if (!is_outdated(packet, control->host_frame, beat.is_stale))
        std::visit([&](const auto& each) { obey(each, desk); }, packet);
    }
    entities_.finish(desk);
    controls_.finish(desk);
    requests_.ask(Requests::Cause::message, control_.host_frame, desk);
    for (const int id : message.skipped) note_skipped(fmt::format("packet {}", id), desk);
    if (message.not_finite > 0)
      desk.fault(Fault::invalid_pose,
                 "holds a packet with a NaN or an infinity, which is dropped. Check the host's values.",
                 "nan");
  }

  std::optional<RunTime> tick(Desk& desk) override {
    if (period_ == 0s) return {};
    if (desk.now() >= next_start_) {
      start_frame(desk);
      next_start_ = (desk.now() - next_start_ < period_ ? next_start_ : desk.now()) + period_;
    }
    return next_start_;
  }

  void frame_drawn(const FrameNews& news, Desk& desk) override {
    handshake_.frame_drawn(news, desk.world().state());
    if (period_ == 0s) start_frame(desk);
  }

 private:
  /// A frame number a little behind the last was overtaken on the way. Any other is that of a host that has
  /// started again.
  Beat beat_of(const IgControl& control, Desk& desk) {
    const uint32_t behind = control_.host_frame - control.host_frame;
    if (heard_ && behind > 0 && behind <= furthest_behind && desk.now() - *heard_ < 100ms) {
      desk.note_stale();
      return {.is_stale = true};
    }
    const auto ticks = static_cast<int32_t>(control.timestamp - control_.timestamp);
    host_seconds_ += ticks / ticks_per_second;
    control_ = control;
    heard_ = desk.now();
    if (!control.timestamp_valid) return {to_seconds(desk.now()), clock_.place({}, desk.now())};
    return {host_seconds_, clock_.place(host_seconds_, desk.now())};
  }

  /// An overtaken Entity Control must not undo a newer one, or bring back what that destroyed.
  bool is_outdated(const Packet& packet, uint32_t host_frame, bool is_stale) {
    const auto* entity = std::get_if<EntityControl>(&packet);
    if (entity == nullptr) return false;
    uint32_t& newest = controlled_in_.try_emplace(entity->entity_id, host_frame).first->second;
    if (is_stale && newest != host_frame && newest - host_frame <= furthest_behind) return true;
    newest = host_frame;
    return false;
  }

  void take_mode(const IgControl& control, Desk& desk) {
    const int wanted = control.ig_mode <= debug_mode ? control.ig_mode : mode_;
    if (wanted == standby_mode && mode_ != standby_mode) {
      entities_.reset(desk);
      controls_.reset(desk);
      surroundings_.reset(desk);
      requests_.reset();
      handshake_ = {};
    }
    mode_ = wanted;
    if (mode_ == standby_mode) return;
    has_operated_ = true;
    handshake_.take(control.database_number, desk);
  }

  void explain_standby(const Message& message, Desk& desk) {
    first_heard_ = first_heard_.value_or(desk.now());
    if (has_operated_ || (message.packets.size() == 1 && desk.now() - *first_heard_ < 5s)) return;
    desk.warn_once(
        "standby",
        "asks for the mode Reset/Standby, in which nothing moves. Have the host set IG Mode to Operate.");
  }

  template <class Given>
  void obey(const Given& packet, Desk& desk) {
    offer(entities_, packet, desk);
    offer(controls_, packet, desk);
    offer(surroundings_, packet, desk);
    offer(requests_, packet, desk);
  }

  void obey(const SensorControl& /*packet*/, Desk& desk) { note_skipped("Sensor Control", desk); }

  void obey(const EarthModel& model, Desk& desk) {
    if (model.custom_enable) note_skipped("an Earth Reference Model of its own", desk);
  }

  void note_skipped(const std::string& what, Desk& desk) {
    constexpr size_t most_named = 8;
    if (skipped_.size() < most_named && skipped_.insert(what).second)
      desk.warn_once(
          what,
          fmt::format("holds {}, which is skipped. The manual's cigi.md lists what is supported.", what));
  }

  /// A synchronous host answers each Start of Frame, so responses never travel with one of their own.
  void start_frame(Desk& desk) {
    controls_.finish(desk);
    for (const AnimationStop& stop : controls_.take_stops(desk)) requests_.post(stop);
    const int minor_of_3 = control_.minor_version == 2 ? 2 : 3;
    std::vector<std::byte> bytes;
    append(bytes,
           StartOfFrame{.major_version = dialect_.version,
                        .database_number = handshake_.number(desk.world().state()),
                        .ig_mode = mode_,
                        .minor_version = dialect_.version == 3 ? minor_of_3 : 0,
                        .byte_swap_magic = byte_swap_magic,
                        .timestamp_valid = true,
                        .ig_frame = frame_++,
                        .timestamp = ticks_of(to_seconds(desk.now())),
                        .last_host_frame = control_.host_frame},
           dialect_);
    requests_.deliver(bytes, dialect_);
    desk.outbox.at_once.push_back({host_, std::move(bytes)});
    requests_.ask(Requests::Cause::frame, control_.host_frame, desk);
  }

  Dialect dialect_;
  net::Address host_;
  bool follows_sender_;
  /// Between Starts of Frame; 0 for one after each drawn frame.
  RunTime period_;
  RunTime next_start_{0};
  uint32_t frame_ = 0;

  static constexpr uint32_t furthest_behind = 16;
  /// For each entity's id, the host's frame of its last Entity Control.
  std::map<int, uint32_t> controlled_in_;
  int mode_ = standby_mode;
  bool has_operated_ = false;
  std::optional<RunTime> first_heard_;
  /// The newest, when it came, and its timestamp unwrapped.
  IgControl control_;
  std::optional<RunTime> heard_;
  double host_seconds_ = 0;
  HostClock clock_;
  std::set<std::string> skipped_;

  Handshake handshake_;
  Entities entities_;
  Controls controls_;
  Surroundings surroundings_;
  Requests requests_;
};

}  // namespace

std::unique_ptr<Session> open_session(const command::Connect& connect, const command::Settings& settings) {
  return std::make_unique<ImageGenerator>(connect, settings);
}

}  // namespace earthrise::link::cigi
