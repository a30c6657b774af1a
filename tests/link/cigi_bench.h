#pragma once

#include <google/protobuf/text_format.h>

#include "link/cigi/codec.h"
#include "link/cigi/session.h"
#include "query/rays.h"
#include "support/files.h"
#include "world/advance.h"

namespace earthrise::link::cigi {

using Datagram = std::vector<std::byte>;

template <class Words>
Words parsed(const std::string& text) {
  Words words;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &words)) << text;
  return words;
}

/// A session with a real world, on a simulated clock and without sockets.
class Bench {
 public:
  /// Commands, the connection's words and the other settings, in protobuf's text format.
  explicit Bench(const std::vector<std::string>& scene = {},
                 const std::string& connect = "datum: DATUM_ELLIPSOID", const std::string& more = "")
      : world(commands_of(scene), {}, log),
        settings_(parsed<command::Settings>("connect {protocol: PROTOCOL_CIGI " + connect + "}" + more)),
        session(link::open_session(settings_.connect(0), settings_)) {
    world.keep_journal([this](const world::World&, const command::Command&, RunTime) { ++commands; });
  }

  void receive(std::span<const std::byte> bytes) { desk.pass({bytes, sender}, now, *session); }
  [[nodiscard]] Datagram message_of(const std::vector<Packet>& packets) {
    Datagram bytes;
    control.major_version = dialect.version;
    ++control.host_frame;
    control.timestamp += 2000;
    append(bytes, control, dialect);
    for (const Packet& packet : packets) append(bytes, packet, dialect);
    return bytes;
  }
  /// The host's next message, a fiftieth of a second on.
  void send(const std::vector<Packet>& packets = {}) {
    now += from_seconds(0.02);
    receive(message_of(packets));
  }
  /// Answers the questions, draws a frame, and returns what went to the host.
  Message frame(bool is_settled = true) {
    const query::Scene scene(rays_, shown(), now);
    for (const Question& question : std::exchange(desk.outbox.questions, {})) EXPECT_FALSE(question(scene));
    desk.set_time(now);
    session->frame_drawn({world.state().terrain, is_settled}, desk);
    EXPECT_EQ(desk.outbox.at_once.size(), 1);
    sent = std::exchange(desk.outbox.at_once, {}).at(0);
    return decode(sent.bytes);
  }
  StartOfFrame start(bool is_settled = true) {
    return std::get<StartOfFrame>(frame(is_settled).packets.at(0));
  }
  /// Those of one kind in the next frame's message.
  template <class Response>
  std::vector<Response> responses() {
    std::vector<Response> found;
    for (const Packet& packet : frame().packets) {
      if (const auto* response = std::get_if<Response>(&packet)) found.push_back(*response);
    }
    return found;
  }
  template <class Response>
  Response ask(const Packet& request) {
    send({request});
    return responses<Response>().at(0);
  }

  std::shared_ptr<const world::Snapshot> shown() {
    world.wait_for_models();
    return world::advanced_to(world.snapshot(), now, log);
  }
  world::Entity entity(int index) {
    return world.has_index(index) ? shown()->entities.at(world.with_index(index)->id)
                                  : throw std::out_of_range("index");
  }
  Geodetic place(int index) { return to_geodetic(earth, entity(index).pose.position); }

  std::vector<std::string> warnings;
  Log log{[this](const std::string& line) { warnings.push_back(line); }};
  world::World world;
  Counters counters;
  Desk desk{"cigi", world, counters, log};
  RunTime now{0};
  int commands = 0;
  Dialect dialect;
  IgControl control{.ig_mode = operate_mode,
                    .minor_version = 3,
                    .byte_swap_magic = byte_swap_magic,
                    .timestamp_valid = true};
  net::Address sender{net::loopback_ip, 40000};
  Sending sent;

 private:
  static std::vector<command::Command> commands_of(const std::vector<std::string>& scene) {
    std::vector<command::Command> all(scene.size());
    std::ranges::transform(scene, all.begin(), parsed<command::Command>);
    return all;
  }

  query::Rays rays_{log};
  command::Settings settings_;

 public:
  std::unique_ptr<Session> session;
};

inline EntityControl active(int id, int type, const glm::dvec3& at, const glm::dvec3& angles = {}) {
  return {.entity_id = id, .entity_state = 1, .alpha = 255, .entity_type = type, .angles = angles, .at = at};
}

inline EntityControl child(int id, int parent, const glm::dvec3& at, const glm::dvec3& angles = {}) {
  return {.entity_id = id,
          .entity_state = 1,
          .alpha = 255,
          .parent_id = parent,
          .attach_state = true,
          .angles = angles,
          .at = at};
}

inline EntityControl destroyed(int id) { return {.entity_id = id, .entity_state = 2}; }

}  // namespace earthrise::link::cigi
