#include "features/waves.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <numeric>

#include "command/schema.pb.h"
#include "features/weather.h"

namespace earthrise::features {
namespace {
namespace buoying {

constexpr LatLon buoy{48.1, -7.3};

std::shared_ptr<const Waves> waves_of(const command::Weather& words) { return weather_of(words, {}).waves; }

/// As an observer has it: the mean of the highest third, from crest to trough between upward crossings.
double significant_height(const Waves& waves, double step) {
  std::vector<double> heights;
  glm::dvec2 extremes(0);
  for (int n = 0; heights.size() < 900; ++n) {
    const double height = waves.height_at({buoy.lat + 0.01 * std::floor(n / 400.0), buoy.lon}, n * step);
    if (height > 0 && extremes[0] < 0) heights.push_back(extremes[1] - extremes[0]), extremes = {0, 0};
    extremes = {std::min(extremes[0], height), std::max(extremes[1], height)};
  }
  std::ranges::sort(heights, std::greater());
  return std::accumulate(heights.begin(), heights.begin() + 300, 0.0) / 300;
}

TEST(Waves, AreAsHighAsTheMiddleOfTheWmosRangeForTheirSeaState) {
  constexpr std::array limits{0.0, 0.1, 0.5, 1.25, 2.5, 4.0, 6.0, 9.0, 14.0};
  for (size_t state = 1; state < limits.size(); ++state) {
    command::Weather words;
    words.mutable_sea()->set_state(static_cast<double>(state));
    const double middle = (limits.at(state - 1) + limits.at(state)) / 2;
    const double measured = significant_height(*waves_of(words), 0.25 * std::sqrt(middle));
    EXPECT_NEAR(measured / middle, 1, 0.1) << state;
    RecordProperty(std::to_string(state), std::to_string(measured / middle));
  }
}

TEST(Waves, FollowTheWindInHeightAndDirection) {
  command::Weather words;
  EXPECT_EQ(waves_of(words), nullptr);
  words.set_wind_speed(12);
  words.set_wind_from(270);
  const auto waves = waves_of(words);
  EXPECT_NEAR(significant_height(*waves, 0.4), 0.21 * 12 * 12 / 9.81, 0.3);

  // What passes the buoy is some 20 m further east two seconds later, and not further west.
  const auto likeness = [&](double east) {
    double sum = 0;
    for (int second = 0; second < 2000; ++second)
      sum +=
          waves->height_at(buoy, second) * waves->height_at({buoy.lat, buoy.lon + east / 74'300}, second + 2);
    return sum / 2000;
  };
  EXPECT_GT(likeness(22), 0.3);
  EXPECT_LT(likeness(-22), 0);
}

TEST(Waves, ATrainHasItsHeightAndThePeriodOfDeepWaterOverTheTide) {
  command::Weather words;
  words.mutable_sea()->set_tide(1.5);
  command::Wave& train = *words.mutable_sea()->add_wave();
  train.set_height(2);
  train.set_length(100);
  const auto waves = waves_of(words);
  const double period = std::sqrt(2 * std::numbers::pi * 100 / 9.81);
  const auto at = [&](double turns) { return waves->height_at(buoy, 5 + turns * period) - 1.5; };
  EXPECT_NEAR(at(0), at(1), 1e-6);
  EXPECT_NEAR(std::hypot(at(0), at(0.25)), 1, 1e-6);
}

}  // namespace buoying
}  // namespace
}  // namespace earthrise::features
