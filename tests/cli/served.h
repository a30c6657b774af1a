#pragma once

#include <csignal>
#include <zmq.hpp>

#include "client.h"
#include "record/replay.h"
#include "world/local_frame.h"

// A running viewer, for tests of the C library.
namespace earthrise::testing::native {

using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;

/// A square of side 2 at z = 0.25, around the origin.
inline constexpr std::string_view plate =
    "solid p\nfacet normal 0 0 1\nouter loop\nvertex -1 -1 0.25\nvertex 1 -1 0.25\nvertex 1 1 "
    "0.25\nendloop\nendfacet\n"
    "facet normal 0 0 1\nouter loop\nvertex -1 -1 0.25\nvertex 1 1 0.25\nvertex -1 1 "
    "0.25\nendloop\nendfacet\nendsolid p\n";

inline auto is_at(const Point& point, double tolerance = 1e-6) {
  return Pointwise(DoubleNear(tolerance), point);
}

class Native : public ::testing::Test {
 protected:
  /// Returns its address. It draws only if given a --rate.
  std::string serve(Words words = {}, const std::string& address = "native://127.0.0.1:0") {
    if (std::ranges::count(words, "--rate") == 0) words.insert(words.end(), {"--rate", "0"});
    words.insert(words.begin(),
                 {"run", "--listen", address, "--headless", "--size", "96x64", "--quality", "basic"});
    return viewer_.emplace(earthrise(words), folder_, Environment{{"TMPDIR", scratch_.path()}})
        .wait_until_ready();
  }

  record::Replay replay_of(const std::string& name) {
    const auto recording = std::make_shared<const record::Recording>(folder_ / name, log_);
    EXPECT_TRUE(recording->has_ended());
    return {recording, world::World(recording->opening().commands, {}, log_), log_};
  }

  static Point place_of(record::Replay& replay, double time, const std::string& name) {
    replay.seek(from_seconds(time));
    const glm::dvec3 at = replay.world().state().frame->to_local(replay.world().named(name)->pose).position;
    return {at.x, at.y, at.z};
  }

  /// Of a socket that is bound for a moment.
  static std::string free_address() {
    zmq::context_t context;
    zmq::socket_t socket(context, zmq::socket_type::router);
    socket.bind("tcp://127.0.0.1:*");
    return socket.get(zmq::sockopt::last_endpoint).substr(6);
  }

  TempDir folder_;
  TempDir scratch_;
  std::optional<Process> viewer_;
  Log log_;
  zmq::context_t context_;
};

inline Point on_helix(int step) { return {std::cos(step / 100.0), std::sin(step / 100.0), step / 1000.0}; }

}  // namespace earthrise::testing::native
