// What is drawn of a host's poses, on a simulated clock and network.
#include <numeric>
#include <random>

#include "link/vsap/codec.h"
#include "support/hosting.h"

namespace earthrise::link::smoothing_test {

using testing::Hosting;
using world::Smoothing;

constexpr const char* over_the_ellipsoid = "connect { datum: DATUM_ELLIPSOID }";

/// A level turn of 3 degrees a second at 100 m/s.
Pose turning(double time) {
  const double angle = glm::radians(3 * time);
  const double radius = 100 / glm::radians(3.0);
  const Pose centre = make_pose(earth, {{47, 11}, 3000}, {});
  const LatLon where =
      to_geodetic(earth, centre.to_parent(radius * glm::dvec3(std::sin(angle), -std::cos(angle), 0))).where;
  return make_pose(earth, {where, 3000}, {3 * time, 0, 28});
}

std::vector<std::byte> datagram_of(const Pose& pose, double stamp) {
  const Geodetic at = to_geodetic(earth, pose.position);
  const Attitude attitude = attitude_of(earth, pose);
  const command::HostPose given{
      0, stamp, at.where.lat, at.where.lon, at.height, attitude.heading, attitude.pitch, attitude.roll};
  return vsap::encode({&given, 1});
}

struct Flight {
  unsigned seed = 1;
  /// The host's timestamp at a time; constant for none.
  std::function<double(double)> stamp = [](double time) { return 5000 + time; };
  /// Frames before this are not scored.
  double from = 0.5;
};

struct Score {
  /// Metres, once the constant delay that fits best is removed.
  double rms = 0;
  double delay_ms = 0;
};

/// A minute at 50 Hz with delays of 0 to 5 ms and 2% loss, drawn at 60 Hz.
Score score_of(const Flight& flight, Smoothing smoothing) {
  std::mt19937 random(flight.seed);
  std::uniform_real_distribution share(0.0, 1.0);
  Hosting host(over_the_ellipsoid);
  std::vector<std::pair<double, glm::dvec3>> frames;
  int frame = 0;
  for (int step = 0; step < 3000; ++step) {
    const double arrival = step / 50.0 + 0.005 * share(random);
    // A frame rate of exactly 60 would meet the host at only five phases.
    for (double time = 0; (time = frame / 60.01) < arrival; ++frame) {
      if (time > flight.from) frames.emplace_back(time, host.drawn("own", time, smoothing).pose.position);
    }
    if (share(random) >= 0.02)
      host.take(datagram_of(turning(step / 50.0), flight.stamp(step / 50.0)), arrival);
  }
  double delay = 0;
  for (const auto& [time, at] : frames) {
    const glm::dvec3 velocity = (turning(time).position - turning(time - 0.01).position) / 0.01;
    delay += glm::dot(turning(time).position - at, velocity) / glm::dot(velocity, velocity) /
             static_cast<double>(frames.size());
  }
  double squares = 0;
  for (const auto& [time, at] : frames)
    squares += std::pow(glm::distance(at, turning(time - delay).position), 2);
  return {std::sqrt(squares / static_cast<double>(frames.size())), 1000 * delay};
}

TEST(Smoothing, HidesJitterAndLossWithLittleDelay) {
  for (const bool has_stamps : {true, false}) {
    for (unsigned seed = 1; seed <= 5; ++seed) {
      Flight flight{seed};
      if (!has_stamps) flight.stamp = [](double) { return 0; };
      const Score latest = score_of(flight, Smoothing::as_sent);
      for (const auto& [smoothing, longest] :
           {std::pair(Smoothing::lowest_latency, 5), {Smoothing::smoothest, 60}}) {
        const Score score = score_of(flight, smoothing);
        std::cout << fmt::format("stamps {}, seed {}: {:.3f} of {:.2f} m, {:.1f} ms late\n", has_stamps, seed,
                                 score.rms / latest.rms, latest.rms, score.delay_ms);
        EXPECT_LT(score.rms, latest.rms * (has_stamps ? 0.1 : 0.25));
        EXPECT_LE(std::abs(score.delay_ms), longest);
      }
    }
  }
}

TEST(Smoothing, FollowsAClockThatDriftsRunsFastOrStartsAgain) {
  const std::vector<std::function<double(double)>> clocks{
      [](double time) { return time * 1.001; }, [](double time) { return time * 8; },
      [](double time) { return time < 10 ? 900 + time : time - 10; },
      [](double time) { return time < 10 ? time : time + 1e4; },
      [](double time) { return std::min(time, 10.0); }};
  for (size_t i = 0; i < clocks.size(); ++i) {
    const Score score = score_of({1, clocks[i], 12}, Smoothing::lowest_latency);
    EXPECT_LT(score.rms, 0.06) << i;
    EXPECT_LT(std::abs(score.delay_ms), 5) << i;
  }
}

TEST(Smoothing, AHostThatStallsAndCatchesUpDoesNotThrowItsAircraftAhead) {
  for (const double stall : {0.1, 0.5, 1.5, 2.4, 4.0}) {
    for (const bool has_stamps : {true, false}) {
      Hosting host(over_the_ellipsoid);
      double furthest = 0;
      double arrival = 0;
      for (int step = 0; step < 500; ++step) {
        const double time = step / 50.0;
        const double last =
            std::exchange(arrival, step == 100 ? time + stall : std::max(time, arrival + 0.001));
        for (const Smoothing smoothing : {Smoothing::lowest_latency, Smoothing::smoothest}) {
          const double drawn_at = (last + arrival) / 2 + 0.016;
          const glm::dvec3 drawn =
              step > 0 ? host.drawn("own", drawn_at, smoothing).pose.position : turning(0).position;
          furthest = std::max(furthest, glm::distance(drawn, turning(0).position) -
                                            glm::distance(turning(drawn_at).position, turning(0).position));
        }
        host.take(datagram_of(turning(time), has_stamps ? time : 0), arrival);
      }
      EXPECT_LT(furthest, 5) << stall << " s, " << has_stamps;
      EXPECT_LT(
          glm::distance(host.drawn("own", 10, Smoothing::lowest_latency).pose.position, turning(10).position),
          0.5)
          << stall << " s, " << has_stamps;
    }
  }
}

TEST(Smoothing, AnAircraftRestsWhereASilentHostLeftItAndNeverCrossesALeap) {
  for (const Smoothing smoothing : {Smoothing::lowest_latency, Smoothing::smoothest}) {
    Hosting host(over_the_ellipsoid);
    for (int step = 0; step <= 50; ++step)
      host.take(datagram_of(turning(step / 50.0), step / 50.0), step / 50.0);
    EXPECT_GT(glm::distance(host.drawn("own", 1.12, smoothing).pose.position, turning(1).position), 1);
    EXPECT_LT(glm::distance(host.drawn("own", 1.5, smoothing).pose.position, turning(1).position), 1e-3);
    host.take(datagram_of(turning(50), 1.02), 1.02);
    for (const double time : {1.02, 1.05, 1.1})
      EXPECT_LT(glm::distance(host.drawn("own", time, smoothing).pose.position, turning(50).position), 1e-3);
  }
}

}  // namespace earthrise::link::smoothing_test
