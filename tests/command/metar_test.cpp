#include "command/metar.h"

#include <gmock/gmock.h>

#include <map>

#include "support/files.h"

namespace earthrise::command::metar_test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(Metar, AnInternationalReportGivesItsWindAirRainAndClouds) {
  const auto [weather, warnings] = read_metar(
      "METAR LSZH 311250Z 24012G25KT 200V280 4000 1500SW +TSRA FEW008 BKN020CB 20/10 Q0998 RERA TEMPO 0800=",
      432);
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_NEAR(weather.wind_speed(), 6.173, 0.001);
  EXPECT_EQ(std::tuple(weather.wind_from(), weather.visibility(), weather.temperature(), weather.pressure()),
            std::tuple(240, 4000, 20, 99800));
  // Steam tables have 1,228 Pa at 10 degrees and 2,339 at 20.
  EXPECT_NEAR(weather.humidity(), 1228.0 / 2339, 0.002);
  ASSERT_EQ(weather.layer_size(), 3);
  EXPECT_EQ(weather.layer(0).ShortDebugString(), "number: 4 on: true severity: 5");
  EXPECT_NEAR(weather.layer(1).base(), 432 + 243.84, 1e-9);
  EXPECT_FALSE(weather.layer(1).lightning());
  const WeatherLayer& storm = weather.layer(2);
  EXPECT_EQ(std::tuple(storm.number(), storm.cloud_type(), storm.coverage(), storm.lightning()),
            std::tuple(2, 6, 0.75, true));
}

TEST(Metar, AnAmericanReportIsInMilesAndInches) {
  const auto [weather, warnings] = read_metar(
      "kden 311253z auto vrb03kt\n1\xC2\xA0"
      "3/4sm -sn fzfg vv002 m05/m05 a2992 rmk ao2 9sm $",
      0);
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_NEAR(weather.visibility(), 2816.35, 0.01);
  EXPECT_NEAR(weather.pressure(), 101321, 1);
  EXPECT_FALSE(weather.has_wind_from());
  EXPECT_EQ(std::tuple(weather.temperature(), weather.humidity()), std::tuple(-5, 1));
  ASSERT_EQ(weather.layer_size(), 3);
  EXPECT_EQ(weather.layer(0).ShortDebugString(), "number: 5 on: true severity: 1");
  EXPECT_EQ(weather.layer(1).number(), 0);
  EXPECT_NEAR(weather.layer(2).base(), 60.96, 1e-9);
}

TEST(Metar, VisibilityIsReadInEveryForm) {
  for (const auto& [group, metres] : std::map<std::string, double>{{"0000", 25},
                                                                   {"0350", 350},
                                                                   {"9000NDV", 9000},
                                                                   {"CAVOK", 30000},
                                                                   {"9999", 30000},
                                                                   {"P6SM", 30000},
                                                                   {"25KM", 25000},
                                                                   {"M1/4SM", 402.3},
                                                                   {"1/16SM", 100.6},
                                                                   {"11/2SM", 2414},
                                                                   {"15SM", 24140.2}})
    EXPECT_NEAR(read_metar(group, 0).weather.visibility(), metres, 0.1) << group;
}

TEST(Metar, OfTooManyCloudsTheCeilingAndTheStormsAndTheDensestStay) {
  for (const auto& [report, left_out] :
       std::map<std::string, std::string>{{"FEW010 SCT020 BKN030 OVC090", "FEW010"},
                                          {"FEW010 FEW020 SCT030 SCT090", "FEW020"},
                                          {"BKN005 FEW020CB SCT030TCU OVC090", "OVC090"}}) {
    const auto [weather, warnings] = read_metar(report, 0);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr(left_out + "\" is left out, as at most 3")));
    std::string three = report;
    three.erase(three.find(left_out), left_out.size());
    EXPECT_EQ(weather.ShortDebugString(), read_metar(three, 0).weather.ShortDebugString());
  }
}

TEST(Metar, WhatIsNotUnderstoodIsNamedAndWhatWasNotObservedIsNot) {
  const auto [weather, warnings] = read_metar(
      "EGLL 99910KT 05005MPS //// 1/0SM Soup VCSH - FEW010 SCT020 BKN030 ///////// 04/// Q////", 0);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("99910KT"), HasSubstr("1/0SM"), HasSubstr("Soup"),
                                    HasSubstr("\"-\" is not understood")));
  EXPECT_EQ(std::tuple(weather.wind_speed(), weather.temperature(), weather.layer_size()),
            std::tuple(5, 4, 3));
  EXPECT_FALSE(weather.has_visibility() || weather.has_humidity() || weather.has_pressure());
  for (const std::string& report : std::vector<std::string>{"", "EGLL 311250Z NIL", std::string(3000, '/')})
    EXPECT_THAT(testing::input_error_of([&] { std::ignore = read_metar(report, 0); }), HasSubstr("METAR"));
}

}  // namespace earthrise::command::metar_test
