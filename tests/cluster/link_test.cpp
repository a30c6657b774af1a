// A leader and a node, over a socket.

#include <future>

#include "cluster/leader.h"
#include "cluster/node.h"
#include "command/fields.h"
#include "command/schema.pb.h"
#include "support/files.h"
#include "world/advance.h"
#include "world/digest.h"

namespace earthrise::cluster {
namespace {
namespace linking {

using namespace std::chrono_literals;

command::Command entity(std::initializer_list<std::pair<const char*, std::string>> words) {
  command::Command command;
  for (const auto& [word, text] : words) command::set_field(*command.mutable_entity(), word, text);
  return command;
}

class Lockstep : public ::testing::Test {
 protected:
  Lockstep() { led_.keep_journal(leader_.journal()); }

  static uint64_t digest_of(world::World& world, RunTime time, Log& log) {
    return world::digest_of(*world::advanced_to(world.snapshot(), time, log), time);
  }

  /// Returns whether the node drew it, with the leader's digest.
  bool frame() {
    now_ += 20ms;
    leader_.listen();
    const uint64_t digest = digest_of(led_, now_, log_);
    leader_.take_changes(led_);
    const uint64_t number = leader_.send({.time = now_, .digest = digest});
    std::future<bool> agrees = std::async([&] {
      const std::optional<Cue> cue = node_.next(leader_has_node_ ? 30s : 20ms);
      if (!cue) return false;
      const uint64_t own = digest_of(following_, cue->time, log_);
      node_.meet(own);
      return cue->number == number && own == digest;
    });
    leader_.meet();
    return agrees.get();
  }
  void until_in_step() {
    for (int n = 0; n < 5000 && !leader_has_node_; ++n) {
      const bool agrees = frame();
      leader_has_node_ = agrees && leader_.status().nodes.at(0).state == NodeStatus::State::in_step;
    }
    ASSERT_TRUE(leader_has_node_);
  }

  std::string said_;
  Log log_{[this](const std::string& line) { said_ += line + '\n'; }};
  Leader leader_{{.identity = {"0.2.0"}, .deadline = 2s}, log_};
  world::World led_{{}, {}, log_};
  world::World following_{{}, {}, log_};
  Node node_{
      {.address = leader_.status().address, .identity = {"0.1.9"}, .name = "left\x1b"}, &following_, log_};
  bool leader_has_node_ = false;
  RunTime now_{0};
};

TEST_F(Lockstep, ANodeCatchesUpFromASnapshotThenFollowsCommandsAndItsVersionIsNamed) {
  led_.apply(entity({{"name", "before"}, {"pos", "1,2,300"}, {"gear", "0.5"}}), now_);
  until_in_step();
  for (int n = 0; n < 50; ++n) {
    const std::string name = "e" + std::to_string(n % 7);
    led_.apply(n % 11 == 10
                   ? entity({{"name", name}, {"remove", "true"}})
                   : entity({{"name", name}, {"model", "none"}, {"pos", "1,2," + std::to_string(n)}}),
               now_);
    ASSERT_TRUE(frame()) << n;
  }
  EXPECT_EQ(following_.named("before")->articulation.channels[0], 0.5F);
  EXPECT_EQ(following_.named("e0")->pose.position, led_.named("e0")->pose.position);
  EXPECT_EQ(leader_.status().nodes.at(0).snapshots, 1U);
  EXPECT_THAT(said_, ::testing::HasSubstr(
                         R"(node "left" differs from the leader in its version "0.1.9", not 0.2.0)"));
}

TEST_F(Lockstep, ANodeWhoseWorldHasStrayedNoticesAndIsSetRight) {
  led_.apply(entity({{"name", "a"}, {"model", "none"}, {"pos", "1,2,300"}}), now_);
  until_in_step();
  following_.apply(entity({{"name", "a"}, {"pos", "1,2,300.004"}}), {});
  EXPECT_FALSE(frame());
  leader_has_node_ = false;
  for (int n = 0; n < 3000 && !frame(); ++n) std::this_thread::sleep_for(10ms);
  EXPECT_EQ(following_.named("a")->pose.position, led_.named("a")->pose.position);
  EXPECT_EQ(leader_.status().nodes.at(0).snapshots, 2U);
}

}  // namespace linking
}  // namespace
}  // namespace earthrise::cluster
