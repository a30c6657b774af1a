#include "cluster/peer.h"

#include <gmock/gmock.h>

namespace earthrise::cluster {
namespace {
namespace peers {

using namespace std::chrono_literals;
using State = NodeStatus::State;

/// A leader's side of one node, on a simulated clock.
class Pacing : public ::testing::Test {
 protected:
  /// The node takes so long over a frame, or never answers. Returns how long the leader waited.
  RunTime frame(std::optional<RunTime> drawing, bool agrees = true) {
    const Peer::Time begun = now_;
    ++number_;
    if (peer_.is_fed() || peer_.wants_world()) peer_.note_sent(number_, 100, peer_.wants_world(), now_);
    if (drawing && !done_) done_ = {number_, now_ + *drawing};
    const auto hear = [&](Peer::Time until) {
      if (!drawing || !done_ || done_->second > until) return;
      now_ = std::max(now_, done_->second);
      peer_.hear(done_->first, false, now_);
      peer_.take_ready(1000 * to_seconds(*drawing), agrees, now_);
      done_ = done_->first < number_ ? std::optional(std::pair(number_, now_ + *drawing)) : std::nullopt;
    };
    for (int n = 0; n < 2 && peer_.awaited_until(); ++n) hear(*peer_.awaited_until());
    now_ = peer_.awaited_until().value_or(now_);
    peer_.end_frame(now_);
    const RunTime waited = now_ - begun;
    now_ += 10ms;
    hear(now_);
    return waited;
  }
  RunTime frames(int count, std::optional<RunTime> drawing, bool agrees = true) {
    RunTime waited{0};
    for (int n = 0; n < count; ++n) waited += frame(drawing, agrees);
    return waited;
  }
  [[nodiscard]] NodeStatus status() const { return peer_.status(now_); }

  Peer::Time now_ = Peer::Time() + 1h;
  Peer peer_{{"n"}, 100ms, now_};
  uint64_t number_ = 0;
  std::optional<std::pair<uint64_t, Peer::Time>> done_;
};

TEST_F(Pacing, ANodeThatKeepsUpIsWaitedForEvenCloseToTheDeadline) {
  frames(30, 95ms);
  EXPECT_EQ(frames(100, 95ms), 100 * 95ms);
  EXPECT_EQ(status().missed, 0U);
  EXPECT_NEAR(status().frame_ms, 95, 1e-6);
}

TEST_F(Pacing, OneThatIsTooSlowCostsOneDeadlineAndComesBackWhenItIsNot) {
  frames(10, 20ms);
  EXPECT_EQ(frames(1000, 130ms), 100ms);
  EXPECT_EQ(status().state, State::late);
  frames(30, 20ms);
  EXPECT_EQ(status().state, State::in_step);
  EXPECT_EQ(status().snapshots, 1U);
}

TEST_F(Pacing, OneThatKeepsMissingIsRested) {
  frames(10, 20ms);
  for (const Peer::Time end = now_ + 20s; now_ < end;) {
    frames(30, 250ms);
    frames(5, 1ms);
  }
  EXPECT_GE(status().missed, 5U);
  EXPECT_LE(status().missed, 12U);
}

TEST_F(Pacing, APausedOneIsFedNoMoreAndGetsTheWorldAgain) {
  frames(10, 20ms);
  EXPECT_EQ(frames(400, {}), 100ms);
  EXPECT_FALSE(peer_.is_fed());
  EXPECT_EQ(status().state, State::silent);
  peer_.hear(249, false, now_);
  frames(10, 20ms);
  EXPECT_EQ(status().state, State::in_step);
  EXPECT_EQ(status().snapshots, 2U);
}

TEST_F(Pacing, OnlyALastingDisagreementIsNamed) {
  frames(100, 20ms, false);
  EXPECT_THAT(status().differences, ::testing::IsEmpty());
  frames(100, 20ms, false);
  EXPECT_THAT(status().differences, ::testing::ElementsAre("state"));
  frame(20ms);
  EXPECT_THAT(status().differences, ::testing::IsEmpty());
}

}  // namespace peers
}  // namespace
}  // namespace earthrise::cluster
