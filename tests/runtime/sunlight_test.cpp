// `render --sunlight`, from the scene to the pixels.

#include "runtime/still.h"
#include "sky/sun.h"
#include "support/files.h"
#include "support/shadows.h"

namespace earthrise::testing {
namespace {

struct SunlitPixel {
  glm::dvec3 point;
  uint32_t label;
  float sunlight;
};

class SunlightMap : public ::testing::Test {
 protected:
  /// All but the sky.
  std::vector<SunlitPixel> take(const std::string& words, const runtime::CameraPlace& camera, double fov) {
    const auto file = folder_.write(
        "scene.xml",
        fmt::format("<scene><time utc='{}'/><display size='96x54' quality='basic' fov='{}'/>{}</scene>", utc_,
                    fov, words));
    const runtime::Setup setup{
        .scene = scene::load_scene(file), .camera = camera, .device = {.validate = true}};
    const runtime::Still still = runtime::take_still(setup, runtime::open_world(setup, log_).snapshot(),
                                                     {.survey = true, .sunlight = true}, never_, log_);
    const optics::View view = runtime::view_from(still.report.eye, setup.scene.settings.display(), {96, 54});
    std::vector<SunlitPixel> pixels;
    for (int i = 0; i < 96 * 54; ++i) {
      const glm::dvec2 centre = glm::dvec2(glm::ivec2(i % 96, i / 96)) + 0.5;
      EXPECT_EQ(std::isnan(still.sunlight[i]), still.survey.labels[i] == 0);
      if (still.survey.labels[i] == 0) continue;
      pixels.push_back(
          {view.eye.position + optics::ray_through(view, centre.x, centre.y) * double{still.survey.range[i]},
           still.survey.labels[i], still.sunlight[i]});
    }
    return pixels;
  }
  [[nodiscard]] glm::dvec3 sun() const { return sky::sun_from(BodyKind::moon, *parse_utc(utc_)).direction; }

  TempDir folder_;
  std::string utc_ = "2026-10-04T00:00:00Z";
  std::atomic<bool> never_ = false;
  Log log_{[](const std::string& line) { ADD_FAILURE() << line; }};
};

TEST_F(SunlightMap, HasTheRidgesPenumbraHoweverTheCameraTurnsOrZooms) {
  const double under_eye = lat_lon_of(sun()).lon + 90 - 2.606;
  const double ridge = under_eye - east_of_ridge(50e3).lon;
  write_ridge(folder_ / "ridge.tif", ridge);
  double worst = 0;
  glm::ivec3 kinds(0);
  for (const auto& [attitude, fov] : {std::pair{Attitude{90, -20, 0}, 60.0},
                                      {{90, -89, 0}, 120},
                                      {{10, -35, 40}, 5},
                                      {{270, -15, 0}, 40}}) {
    for (const SunlitPixel& pixel :
         take("<terrain><elevation src='ridge.tif'/></terrain>", {{0, under_eye}, 2000, attitude}, fov)) {
      const LatLon where = lat_lon_of(glm::normalize(pixel.point));
      const double metres = glm::radians(where.lon - ridge) * moon_radius;
      if (metres < 6500 || metres > 100e3 || std::abs(where.lat) > 0.3) continue;
      const double expected = share_of_sun(clearance_over_ridge(metres));
      ASSERT_NEAR(pixel.sunlight, expected, 0.05)
          << metres << " m from the crest, heading " << attitude.heading;
      worst = std::max(worst, std::abs(pixel.sunlight - expected));
      kinds += glm::ivec3(metres < 45.5e3, std::abs(metres - 50e3) < 300, metres > 56e3);
    }
  }
  RecordProperty("worst", std::to_string(worst));
  EXPECT_GT(std::min({kinds.x, kinds.y, kinds.z}), 100);
}

TEST_F(SunlightMap, AtTheSouthPoleAgreesWithAnIndependentMarch) {
  SKIP_WITHOUT_SHARED_DATA();
  utc_ = "2026-11-20T00:00:00Z";
  const auto path = shared_data("terrain/moon/south_pole_80s_400m.tif");
  const ReferenceDem dem(path);
  const glm::dvec3 to_sun = sun();
  glm::ivec2 all(0);
  glm::ivec2 agreed(0);
  for (const SunlitPixel& pixel : take(fmt::format("<terrain><elevation src='{}'/></terrain>", path.string()),
                                       {{-88, 185}, 42000, {173, -40, 0}}, 60)) {
    const double expected = share_of_sun(marched_clearance(dem, glm::normalize(pixel.point), to_sun));
    const glm::ivec2 counts(1, expected > 0.01 && expected < 0.99);
    all += counts;
    if (std::abs(pixel.sunlight - expected) <= 0.2) agreed += counts;
  }
  RecordProperty("agreed",
                 fmt::format("{} of {}, and {} of {} in penumbra", agreed.x, all.x, agreed.y, all.y));
  ASSERT_GT(all.y, 100);
  EXPECT_GE(agreed.x, 0.98 * all.x);
  EXPECT_GE(agreed.y, 0.8 * all.y);
}

TEST_F(SunlightMap, HasAnEntitysShadowAndItsLitBack) {
  const LatLon noon = lat_lon_of(sun());
  const std::string words =
      fmt::format("<terrain body='moon'/><scenery><aircraft pos='{},{},30'/></scenery>", noon.lat, noon.lon);
  const glm::dvec3 under = to_planet(moon, {noon, 0});
  const auto pixels =
      take(words, {{noon.lat - glm::degrees(60 / moon_radius), noon.lon}, 60, {0, -36, 0}}, 70);
  const auto nearest = [&](const glm::dvec3& point) {
    return std::ranges::min(pixels, {},
                            [&](const SunlitPixel& pixel) { return glm::distance(pixel.point, point); });
  };
  EXPECT_EQ(nearest(under).sunlight, 0);
  EXPECT_EQ(nearest(under + glm::dvec3(0, 0, 28)).sunlight, 1);
  EXPECT_EQ(nearest(under + sun() * 32.0).label, 2);
  EXPECT_EQ(nearest(under + sun() * 32.0).sunlight, 1);
}

}  // namespace
}  // namespace earthrise::testing
