#include "cluster/messages.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace earthrise::cluster {

lockstep::Frame frame_of(const Cue& cue) {
  lockstep::Frame frame;
  frame.set_number(cue.number);
  frame.set_time(cue.time.count());
  frame.set_utc(cue.utc.seconds);
  const auto& [at, turn] = cue.eye;
  for (const double number :
       {at.x, at.y, at.z, turn.w, turn.x, turn.y, turn.z, cue.velocity.x, cue.velocity.y, cue.velocity.z})
    frame.add_eye(number);
  if (cue.inside) frame.set_inside(*cue.inside);
  frame.set_shines(cue.shines);
  frame.set_pattern(cue.pattern);
  frame.set_coarseness(cue.coarseness);
  frame.set_smoothing(static_cast<int>(cue.smoothing));
  frame.set_digest(cue.digest);
  for (const auto& [label, footing] : cue.footings) {
    frame.add_stood(label);
    for (int n = 0; n < 6; ++n) frame.add_footing((n < 3 ? footing.point : footing.normal)[n % 3]);
    frame.add_ground(2 * static_cast<uint32_t>(footing.kind) + (footing.is_sea ? 1 : 0));
  }
  return frame;
}

std::optional<Cue> cue_of(const lockstep::Frame& frame) {
  const auto& eye = frame.eye();
  if (eye.size() != 10 || frame.footing_size() != 6 * frame.stood_size() ||
      frame.ground_size() != frame.stood_size() ||
      !std::ranges::all_of(eye, [](double number) { return std::isfinite(number); }))
    return {};
  Cue cue{.number = frame.number(),
          .time = RunTime(frame.time()),
          .utc = {frame.utc()},
          .eye = {{eye[0], eye[1], eye[2]}, glm::dquat(eye[3], eye[4], eye[5], eye[6])},
          .velocity = {eye[7], eye[8], eye[9]},
          .inside = frame.has_inside() ? std::optional(frame.inside()) : std::nullopt,
          .shines = frame.shines(),
          .pattern = frame.pattern(),
          .coarseness = frame.coarseness(),
          .smoothing = static_cast<world::Smoothing>(frame.smoothing()),
          .digest = frame.digest()};
  for (int n = 0; n < frame.stood_size(); ++n) {
    const double* numbers = &frame.footing()[6 * n];
    cue.footings[frame.stood(n)] = {
        {numbers[0], numbers[1], numbers[2]},
        {numbers[3], numbers[4], numbers[5]},
        std::min(static_cast<terrain::GroundKind>(frame.ground(n) / 2), terrain::GroundKind::water),
        frame.ground(n) % 2 == 1};
  }
  return cue;
}

lockstep::Hello hello_of(const Terms& terms) {
  lockstep::Hello hello;
  hello.set_protocol(protocol_version);
  hello.set_name(terms.name);
  hello.set_channels(terms.channels);
  hello.set_program(terms.identity.program);
  hello.set_scene(terms.identity.scene);
  hello.set_display(terms.identity.display);
  for (const auto& [name, digest] : terms.identity.files) {
    lockstep::File& file = *hello.add_file();
    file.set_name(name);
    file.set_digest(digest);
  }
  return hello;
}

std::vector<std::string> differences_of(const lockstep::Hello& node, const Identity& own) {
  constexpr size_t most_files_named = 3;
  std::vector<std::string> found;
  if (node.program() != own.program)
    found.push_back(fmt::format("version {}, not {}", quote(node.program()), own.program));
  if (node.scene() != own.scene) found.emplace_back("scene");
  if (node.display() != own.display) found.emplace_back("display");
  if (node.file_size() != std::ssize(own.files)) {
    found.push_back(fmt::format("data: {} files, not {}", node.file_size(), own.files.size()));
    return found;
  }
  std::vector<std::string> files;
  for (int n = 0; n < node.file_size(); ++n) {
    if (node.file(n).digest() != own.files[n].digest)
      files.push_back(quote(std::filesystem::path(node.file(n).name()).filename().string()));
  }
  if (const size_t count = files.size(); count > most_files_named + 1) {
    files.resize(most_files_named);
    files.push_back(fmt::format("{} more", count - most_files_named));
  }
  if (!files.empty()) found.push_back("data: " + join(files, "and"));
  return found;
}

void require_key(const Terms& terms) {
  if (!terms.key.empty() || net::is_loopback(terms.address)) return;
  throw InputError(
      "{} is not on loopback, so the link must be authenticated. Add --key FILE: the leader makes that file, "
      "and "
      "each node needs a copy.",
      to_string(terms.address));
}

void wait_for_any(std::initializer_list<zmq::socket_t*> sockets, WallClock::time_point until) {
  std::vector<zmq_pollitem_t> items;
  for (zmq::socket_t* socket : sockets) items.push_back({socket->handle(), 0, ZMQ_POLLIN, 0});
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(until - WallClock::now());
  zmq_poll(items.data(), static_cast<int>(items.size()), std::max<long>(left.count(), 0));
}

std::vector<std::string> take_message(zmq::socket_t& socket) {
  std::vector<std::string> parts;
  for (zmq::message_t part; parts.empty() || part.more();) {
    if (zmq_msg_recv(part.handle(), socket.handle(), ZMQ_DONTWAIT) >= 0) {
      parts.push_back(part.to_string());
    } else if (errno != EINTR) {
      break;
    }
  }
  return parts;
}

}  // namespace earthrise::cluster
