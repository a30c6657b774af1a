#include "sky/stars.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <nlohmann/json.hpp>
#include <sstream>

#include "core/files.h"
#include "support/files.h"

namespace earthrise::sky {
namespace {

/// Of a text such as "-05° 42′ 27″" or "00h 05m 09.9s".
double sexagesimal(std::string text) {
  const double sign = text.starts_with('-') ? -1 : 1;
  std::ranges::replace_if(text, [](char c) { return (c < '0' || c > '9') && c != '.'; }, ' ');
  double whole = 0;
  double minutes = 0;
  double seconds = 0;
  std::istringstream(text) >> whole >> minutes >> seconds;
  return sign * (whole + minutes / 60 + seconds / 3600);
}

TEST(Stars, HaveThePlacesMagnitudesAndColoursOfTheYaleCatalogue) {
  SKIP_WITHOUT_SHARED_DATA();
  Log log;
  const std::vector<Star> stars = load_stars(log);
  int checked = 0;
  int red = 0;
  int blue = 0;
  int miscoloured = 0;
  for (const auto& row : nlohmann::json::parse(read_file(testing::shared_data("sky/bsc5-short.json")))) {
    const double magnitude = std::stod(row["V"].get<std::string>());
    // Yale lists the nova T Coronae Borealis as it was in an outburst.
    if (magnitude > 4.5 || row["HR"] == "5958") continue;
    const double hours = glm::radians(15 * sexagesimal(row["RA"]));
    const double declination = glm::radians(sexagesimal(row["Dec"]));
    const glm::vec3 direction(std::cos(declination) * std::cos(hours),
                              std::cos(declination) * std::sin(hours), std::sin(declination));
    const auto found = std::ranges::find_if(stars, [&](const Star& star) {
      return glm::distance(star.direction, direction) < glm::radians(0.005) &&
             std::abs(star.magnitude - magnitude) < 0.02;
    });
    ASSERT_NE(found, stars.end()) << row;
    ++checked;
    const double kelvin = std::stod(row.value("K", "6500"));
    const bool looks_red = found->colour.r > found->colour.b;
    red += kelvin < 4500 ? 1 : 0;
    blue += kelvin > 9000 ? 1 : 0;
    miscoloured += (kelvin < 4500 && !looks_red) || (kelvin > 9000 && looks_red) ? 1 : 0;
  }
  EXPECT_GT(checked, 850);
  EXPECT_GT(std::min(red, blue), 50);
  EXPECT_LT(miscoloured, checked / 100);
}

TEST(Stars, BeginWithSiriusAndHaveColoursOfUnitLuminance) {
  Log log;
  const std::vector<Star> stars = load_stars(log);
  ASSERT_GT(stars.size(), 4900);
  EXPECT_NEAR(stars[0].magnitude, -1.46, 0.01);
  EXPECT_NEAR(glm::degrees(std::asin(stars[0].direction.z)), -16.716, 0.01);
  for (const Star& star : stars) ASSERT_NEAR(glm::dot(star.colour, {0.2126, 0.7152, 0.0722}), 1, 0.001);
}

TEST(Stars, AMissingOrCutCatalogueGivesNoneAndAWarning) {
  const testing::TempDir folder;
  for (const auto& file :
       {folder / "none.dat", folder.write("cut.dat", read_file(packaged_stars).substr(0, 99))}) {
    std::string said;
    Log log([&](const std::string& line) { said += line; });
    EXPECT_TRUE(load_stars(log, file).empty());
    EXPECT_THAT(said, ::testing::HasSubstr(file.string()));
  }
}

}  // namespace
}  // namespace earthrise::sky
