#pragma once

#include <google/protobuf/text_format.h>

#include "link/capture.h"
#include "link/session.h"
#include "support/files.h"
#include "world/advance.h"

namespace earthrise::testing {

template <class Message>
Message from_text_format(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
  return message;
}

/// A session with a real world, on a simulated clock. Commands and settings are in protobuf's text format.
class Hosting {
 public:
  Hosting(const std::string& settings,
          const std::vector<std::string>& commands = {"entity { name: 'own' index: 0 }"})
      : world(parsed(commands), {}, log) {
    const auto all = from_text_format<command::Settings>(settings);
    session = link::open_session(all.connect(0), all);
  }

  void take(std::span<const std::byte> bytes, double seconds) {
    desk.pass({bytes}, from_seconds(seconds), *session);
    session->tick(desk);
  }
  /// Calls `after` with the seconds since the first datagram.
  void play(const std::filesystem::path& capture, const std::function<void(double)>& after = {}) {
    std::optional<double> first;
    link::read_capture(capture, [&](const link::Captured& datagram) {
      if (!first) first = datagram.time;
      take(datagram.bytes, datagram.time - *first);
      if (after) after(datagram.time - *first);
      return true;
    });
  }
  void wait_until(double seconds) {
    desk.set_time(from_seconds(seconds));
    session->tick(desk);
  }
  /// As it would be drawn then.
  world::Entity drawn(const std::string& name, double seconds,
                      world::Smoothing smoothing = world::Smoothing::as_sent) {
    const world::Entity* entity = world.named(name);
    if (entity == nullptr) throw InputError("no entity is named {}", name);
    return world::advanced_to(world.snapshot(), from_seconds(seconds), log, {smoothing})
        ->entities.at(entity->id);
  }

  std::vector<std::string> warnings;
  Log log{[this](const std::string& line) { warnings.push_back(line); }};
  world::World world;
  link::Counters counters;
  link::Desk desk{"host", world, counters, log};
  std::unique_ptr<link::Session> session;

 private:
  static std::vector<command::Command> parsed(const std::vector<std::string>& texts) {
    std::vector<command::Command> commands(texts.size());
    std::ranges::transform(texts, commands.begin(), from_text_format<command::Command>);
    return commands;
  }
};

inline double degrees_between(const glm::dquat& a, const glm::dquat& b) {
  const glm::dquat turn = glm::conjugate(a) * b;
  return glm::degrees(2 * std::atan2(glm::length(glm::dvec3(turn.x, turn.y, turn.z)), std::abs(turn.w)));
}

}  // namespace earthrise::testing
