#include "support/kernels.h"

#include <bit>
#include <numbers>
#include <thread>

#include "sky/ephemeris.h"
#include "support/files.h"

namespace earthrise::sky {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::input_error_of;
using testing::Line;
using testing::spk_of;

constexpr double day_length = 86400;
constexpr double light_km_s = 299792.458;
constexpr Utc first_noon{1767225600 + day_length / 2};

/// From half a second before the start of one day of 2026 to half a second after that of another.
Line over_days(int first, int last, Line line) {
  line.begin = testing::new_year_2026 + first * day_length - 0.5;
  line.end = testing::new_year_2026 + last * day_length + 0.5;
  return line;
}

/// The Sun rests, the Earth passes it along y at 30 km/s, and the Moon keeps pace over its north pole.
std::vector<Line> toy_planets(double moon_km = 400000, int first = 0, int last = 2) {
  return {over_days(first, last, {.subject = 10}),
          over_days(first, last,
                    {.subject = 399, .start = {-1.5e8, -30 * (day_length / 2 + 0.5), 0}, .rate = {0, 30, 0}}),
          over_days(first, last, {.subject = 301, .centre = 399, .start = {0, 0, moon_km}})};
}

double moon_km_of(const Ephemeris& ephemeris) {
  return glm::length(ephemeris.at(BodyKind::earth, first_noon).companion.position) / 1000;
}

class Kernels : public ::testing::Test {
 protected:
  void SetUp() override { SKIP_WITHOUT_CSPICE(); }

  [[nodiscard]] Kernel write(const std::string& name, std::string_view bytes) const {
    return {folder_.write(name, bytes), "scene.xml:3"};
  }
  [[nodiscard]] std::string refusal(const std::string& name, std::string_view bytes) const {
    return input_error_of([&] { const Ephemeris ephemeris({write(name, bytes)}); });
  }

  testing::TempDir folder_;
  std::vector<std::string> warnings_;
  Log log_{[this](const std::string& line) { warnings_.push_back(line); }};
};

TEST_F(Kernels, TheSunIsSeenAheadByTheAngleOfAberrationAndAFellowTravellerIsNot) {
  const Heavens heavens =
      Ephemeris({write("toy.bsp", spk_of(toy_planets()))}).at(BodyKind::earth, first_noon);
  const glm::dmat3 celestial_from_planet = glm::transpose(heavens.planet_from_celestial);
  const glm::dvec3 sun = celestial_from_planet * heavens.sun;
  EXPECT_NEAR(sun.y / sun.x, 30 / light_km_s, 1e-9);
  EXPECT_NEAR((celestial_from_planet * heavens.companion.position).y, 0, 1);
}

TEST_F(Kernels, TheEarthTurnsByItrf93WhenThatIsLoaded) {
  const Kernel turn =
      write("earth.bpc",
            testing::pck_of({over_days(0, 1, {.subject = 3000, .start = {0, 0, std::numbers::pi / 2}})}));
  const Ephemeris ephemeris({write("toy.bsp", spk_of(toy_planets())), turn});
  EXPECT_NEAR(ephemeris.at(BodyKind::earth, first_noon).sun.y, -1.5e11, 1e4);
  EXPECT_THAT(
      input_error_of([&] { std::ignore = ephemeris.at(BodyKind::earth, {first_noon.seconds + day_length}); }),
      HasSubstr("from 2026-01-01T00:00:00Z to 2026-01-02T00:00:00Z,"));
}

TEST_F(Kernels, ADateInAGapIsRefusedWithTheCoverageOrElseLeftToTheSeriesWithOneWarning) {
  const Ephemeris ephemeris(
      {write("a.bsp", spk_of(toy_planets())), write("b.bsp", spk_of(toy_planets(400000, 5, 6)))});
  const Utc gap{first_noon.seconds + 3 * day_length};
  const auto gives_coverage = HasSubstr(
      "from 2026-01-01T00:00:00Z to 2026-01-03T00:00:00Z and 2026-01-06T00:00:00Z to 2026-01-07T00:00:00Z, "
      "and "
      "not at 2026-01-04T12:00:00Z");
  EXPECT_THAT(input_error_of([&] { std::ignore = ephemeris.at(BodyKind::moon, gap); }), gives_coverage);
  for (int frame = 0; frame < 3; ++frame)
    EXPECT_EQ(ephemeris.at(BodyKind::moon, gap, log_).sun, Ephemeris().at(BodyKind::moon, gap).sun);
  EXPECT_THAT(warnings_, ElementsAre(gives_coverage));
  EXPECT_NEAR(moon_km_of(ephemeris), 400000, 0.01);
}

TEST_F(Kernels, WhatTheyLackAltogetherIsLeftToTheSeriesWithAWarning) {
  const Ephemeris ephemeris({write("craft.bsp", spk_of({over_days(0, 1, {-5, 301, 0, 0, {2000, 0, 0}})}))});
  EXPECT_EQ(ephemeris.at(BodyKind::moon, {0}).sun, Ephemeris().at(BodyKind::moon, {0}).sun);
  ephemeris.warn_of_gaps(BodyKind::moon, log_);
  EXPECT_THAT(warnings_,
              ElementsAre(HasSubstr("scene.xml:3: the kernels lack the Sun"), HasSubstr("MOON_ME")));
}

TEST_F(Kernels, AMetaKernelListsFilesFromItsOwnFolderAndLaterOnesWin) {
  const std::string deep = std::string(200, 'd') + "/Höhen " + std::string(100, 'e');
  folder_.write(deep + "/spk/near.bsp", spk_of(toy_planets(370000)));
  folder_.write(deep + "/spk/far.bsp", spk_of(toy_planets(390000)));
  const Kernel meta =
      write(deep + "/mk/all.tm",
            "KPL/MK\r\n\\begindata\r\nPATH_SYMBOLS = ('K' 'KS')\r\nPATH_VALUES = ('..' '../spk')\r\n"
            "KERNELS_TO_LOAD = ('$K/spk/near.bsp'\r\n '$KS/f+'\r\n 'ar.bsp')");
  EXPECT_NEAR(moon_km_of(Ephemeris({meta})), 390000, 0.01);
  EXPECT_NEAR(moon_km_of(Ephemeris({meta, write("last.bsp", spk_of(toy_planets()))})), 400000, 0.01);
}

TEST_F(Kernels, TwoSetsKeepTheirOwnAnswersOnTwoThreads) {
  const Ephemeris near({write("near.bsp", spk_of(toy_planets(370000)))});
  const Ephemeris far({write("far.bsp", spk_of(toy_planets(390000)))});
  const std::jthread other([&] {
    for (int i = 0; i < 50; ++i) EXPECT_NEAR(moon_km_of(near), 370000, 0.01);
  });
  for (int i = 0; i < 50; ++i) EXPECT_NEAR(moon_km_of(far), 390000, 0.01);
}

TEST_F(Kernels, BrokenOnesAreRefusedByNameAndNothingIsPrinted) {
  const std::string whole = spk_of(toy_planets());
  const auto with = [&](size_t offset, double value) {
    return std::string(whole).replace(offset, 8, std::bit_cast<std::array<char, 8>>(value).data(), 8);
  };
  constexpr size_t summaries = 1024;
  constexpr size_t data = 3072;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "k: this is not a SPICE kernel"},
      {"<html>Not found</html>", "k: this is not a SPICE kernel"},
      {"DAFETF NAIF DAF ENCODED TRANSFER FILE", "tobin"},
      {whole.substr(0, 500), "k: this kernel is cut short"},
      {whole.substr(0, whole.size() - 8), "cut short: it has 3352 bytes, and needs at least 3360"},
      {with(summaries, 2), "k: this kernel is damaged in its list of segments"},
      {with(summaries + 16, 1e6), "damaged in its list of segments"},
      {with(data + 80, 1e6), "damaged in its segment for 10"},
      {with(data + 8, -1), "damaged where they give the Sun"},
      {with(data + 16, std::nan("")), "damaged where they give the Sun"},
      {with(data + 16, 1e9), "far from its orbit"},
      {"KPL/LSK\n\\begindata\nDELTET/DELTA_AT = ( 10, @1972-JAN-1\n", "k:3: this kernel is cut short"},
      {"KPL/PCK\n\\begindata\nBODY399_RADII = ( 1 two 3 )\n", "k: this kernel is damaged"},
      {"\\begindata\nKERNELS_TO_LOAD = 'gone.bsp'", "gone.bsp: No such file"},
      {"\\begindata\nKERNELS_TO_LOAD = 'k'", "cannot list another"},
      {"\\begindata\nPATH_SYMBOLS = 'A'\nKERNELS_TO_LOAD = '$A/k'", "1 PATH_SYMBOLS and 0 PATH_VALUES"}};
  for (const auto& [bytes, message] : cases) {
    ::testing::internal::CaptureStdout();
    const std::string said = refusal("k", bytes);
    std::fflush(stdout);
    EXPECT_EQ(::testing::internal::GetCapturedStdout(), "");
    EXPECT_THAT(said, AllOf(::testing::StartsWith("scene.xml:3: "), HasSubstr(message)));
  }
  EXPECT_NEAR(moon_km_of(Ephemeris({write("k", whole)})), 400000, 0.01);
}

TEST_F(Kernels, ARecordThatWouldMakeCspiceAbortIsRefused) {
  // One segment of type 1: 71 words of differences, their time, and a count of 1.
  const Line line = over_days(0, 1, {-5, 399});
  std::array<double, 73> words{};
  words.fill(1);
  words[67] = 90;  // The order of integration, which cannot pass 15.
  words[71] = line.end;
  std::string bytes = spk_of({line}).substr(0, 3072);
  bytes.replace(1076, 12,
                std::bit_cast<std::array<char, 12>>(std::array<int32_t, 3>{1, 385, 384 + 73}).data(), 12);
  bytes.append(std::bit_cast<std::array<char, sizeof(words)>>(words).data(), sizeof(words));

  const Ephemeris ephemeris({write("toy.bsp", spk_of(toy_planets())), write("craft.bsp", bytes)});
  EXPECT_THAT(input_error_of([&] { std::ignore = ephemeris.coverage_of("-5", BodyKind::earth); }),
              HasSubstr("a count that is out of range"));
  EXPECT_NEAR(moon_km_of(ephemeris), 400000, 0.01);
}

TEST(KernelsWithoutCspice, AreRefusedWithTheCure) {
  if (testing::built_with_cspice()) GTEST_SKIP() << "needs a build without CSPICE";
  EXPECT_THAT(input_error_of([] { const Ephemeris ephemeris({Kernel{"de440s.bsp", "scene.xml:3"}}); }),
              HasSubstr("scene.xml:3: this Earthrise was built without CSPICE"));
}

}  // namespace
}  // namespace earthrise::sky
