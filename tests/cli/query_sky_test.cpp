#include <numbers>

#include "core/files.h"
#include "core/text.h"
#include "process.h"
#include "support/kernels.h"

namespace earthrise::testing {
namespace {

class QuerySky : public ::testing::Test {
 protected:
  Outcome ask(const std::string& scene, std::string_view rows) {
    folder_.write("scene.xml", "<scene>" + scene + "</scene>");
    return Process(earthrise({"query", "sky", "scene.xml"}), folder_, {{"VK_DRIVER_FILES", "/none"}}, rows)
        .wait();
  }

  /// Feeds it the reference table's rows for a body, and compares the columns that it adds with theirs.
  void expect_reference(const std::string& body, const std::string& spice, double degrees, size_t rows) {
    const std::string table = read_file(shared_data("sky/directions.csv"));
    std::string input;
    for (const std::string_view line : split(table, "\n")) {
      if (input.empty() || (!line.empty() && split(line, ",")[2] == body)) (input += line) += '\n';
    }
    const Outcome outcome = ask("<terrain body='" + body + "'/>" + spice, input);
    EXPECT_EQ(outcome.err, "");
    const std::vector<std::string_view> lines = split(trim(outcome.out), "\n");
    ASSERT_EQ(lines.size(), 1 + rows);
    EXPECT_TRUE(lines[0].ends_with(",method,azimuth,elevation,range_km"));
    for (size_t row = 1; row < lines.size(); ++row) {
      const auto cell = [&](size_t column) {
        return parse_number(split(lines[row], ",").at(column), '.').value();
      };
      const double across =
          std::remainder(cell(11) - cell(7), 360) * std::cos(cell(8) * std::numbers::pi / 180);
      EXPECT_LT(std::hypot(across, cell(12) - cell(8)), degrees) << lines[row];
      EXPECT_NEAR(cell(13) / cell(9), 1, 1e-4) << lines[row];
    }
  }

  static std::string lunar_kernels() {
    return fmt::format(
        "<spice><kernel src='{0}/naif0012.tls'/><kernel src='{0}/de440s*.bsp'/><kernel "
        "src='{0}/moon_*'/></spice>",
        shared_data("sky").string());
  }

  TempDir folder_;
};

TEST_F(QuerySky, MatchesTheReferenceOnBothBodiesWithoutKernels) {
  SKIP_WITHOUT_SHARED_DATA();
  expect_reference("earth", "", 0.02, 12);
  expect_reference("moon", "", 0.02, 48);
}

TEST_F(QuerySky, MatchesTheLunarReferenceCloselyWithKernels) {
  SKIP_WITHOUT_SHARED_DATA();
  SKIP_WITHOUT_CSPICE();
  expect_reference("moon", lunar_kernels(), 0.001, 48);
}

TEST_F(QuerySky, GivesTheRowAndTheCoverageOfADateThatTheKernelsLack) {
  SKIP_WITHOUT_SHARED_DATA();
  SKIP_WITHOUT_CSPICE();
  const Outcome outcome = ask("<terrain body='moon'/>" + lunar_kernels(),
                              "lat,lon,utc,target\n0.67,23.47,1969-07-20T20:17:40Z,earth\n");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err,
              ::testing::ContainsRegex("standard input:2: .* from 1999-12-31T.* to 2031-01-01T"));
}

TEST_F(QuerySky, InfoGivesTheKernelsCoverage) {
  SKIP_WITHOUT_SHARED_DATA();
  SKIP_WITHOUT_CSPICE();
  folder_.write("kernels.xml", "<scene>" + lunar_kernels() + "</scene>");
  EXPECT_THAT(Process(earthrise({"info", "kernels.xml"}), folder_).wait().out,
              ::testing::ContainsRegex("naif0012.tls.*kernels_cover: 1999-12-31T.* to 2031-01-01T"));
}

TEST_F(QuerySky, WarnsOfYearsBeyondTheSeries) {
  EXPECT_THAT(ask("", "lat,lon,utc,target\n0,0,1500-01-01,sun\n").err, ::testing::HasSubstr("before 1900"));
}

// At the June solstice the Sun stands as high over the north pole as the Earth's axis leans.
TEST_F(QuerySky, AnswersASpreadsheetInItsOwnDialectAndTakesTheEarthWithoutSources) {
  const Outcome outcome = Process(earthrise({"query", "sky"}), folder_, {},
                                  "Target;UTC;Lat;Lon\r\nSun;2026-06-21 10:24+02:00;90,0;0\r\n")
                              .wait();
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex(";90,0;0;[0-9,]+;23,43[0-9]+;152[0-9]{6},"))
      << outcome.err;
}

TEST_F(QuerySky, RefusesABadRowByLineAndColumn) {
  for (const auto& [row, message] :
       {std::pair{"0,0,noon,sun", "input:2: column \"utc\": \"noon\" is not a time"},
        {"0,0,2026-01-01,mars", "input:2: column \"target\": \"mars\""},
        {"0,0,2026-01-01,earth", "Write sun or moon."}}) {
    const Outcome outcome = ask("", fmt::format("lat,lon,utc,target\n{}\n", row));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, ::testing::HasSubstr(message));
  }
}

}  // namespace
}  // namespace earthrise::testing
