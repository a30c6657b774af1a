// Shadows in pictures fall where geometry puts them.

#include "model/load.h"
#include "sky/sun.h"
#include "studio.h"
#include "support/shadows.h"

namespace earthrise::testing {
namespace {

/// On the Moon, where no sky lights a shadow.
class Shadows : public ::testing::TestWithParam<render::Quality> {
 protected:
  void open(const std::vector<std::filesystem::path>& rasters = {}) {
    studio_.emplace(rasters, measuring(GetParam()), BodyKind::moon);
    studio_->utc = utc_;
  }
  /// A square that faces the Sun, some metres towards it from a point of the ground.
  void hang_square(double side, const LatLon& over, double metres) {
    const glm::dvec3 across = glm::normalize(glm::cross(glm::dvec3(0, 0, 1), sun_));
    studio_->add(plate(side), {to_planet(moon, {over, 0}) + sun_ * metres,
                               glm::quat_cast(glm::dmat3(-sun_, across, glm::cross(across, sun_)))});
  }
  [[nodiscard]] optics::View looking_down(const LatLon& where, double height, double fov) const {
    return view_of(studio_->pose(where, height, Datum::ellipsoid, {0, -90, 0}), fov, 200, 200);
  }
  /// The share of its light that each pixel of the middle row keeps when the entities are there.
  std::vector<double> shaded_row(const optics::View& view) {
    const Shot with = studio_->shoot(view);
    std::vector<world::Entity> entities = std::exchange(studio_->world.entities, {});
    const Shot without = studio_->shoot(view);
    studio_->world.entities = std::move(entities);
    std::vector<double> shares(200);
    for (int x = 0; x < 200; ++x) shares[x] = with.light(x, 100).g / without.light(x, 100).g;
    return shares;
  }

  Utc utc_ = *parse_utc("2026-10-04T00:00:00Z");
  glm::dvec3 sun_ = sky::sun_from(BodyKind::moon, utc_).direction;
  LatLon noon_ = lat_lon_of(sun_);
  TempDir folder_;
  std::optional<Studio> studio_;
};

TEST_P(Shadows, AnEntityThatIsNotSeenCastsOneOfItsSizeWithThePenumbraOfTheSunsDisc) {
  open();
  hang_square(10, noon_, 200);
  studio_->hidden_entity = 0;
  // A pixel is 10 cm, and the penumbra is 1.86 m wide.
  const std::vector<double> shares = shaded_row(looking_down(noon_, 10, 90));
  for (int x = 0; x < 200; ++x) {
    const double beyond_edge = std::abs(x + 0.5 - 100) / 10 - 5;
    ASSERT_NEAR(shares[x], share_of_sun(glm::degrees(beyond_edge / 200)),
                GetParam().shadow_taps > 4 ? 0.09 : 0.25)
        << x;
  }
}

TEST_P(Shadows, EachOfACrowdCastsOne) {
  open();
  for (int i = -8; i < 8; ++i)
    hang_square(2, {noon_.lat, noon_.lon + glm::degrees((5 * i + 2.5) / moon_radius)}, 50);
  const std::vector<double> shares = shaded_row(looking_down(noon_, 40, 90));
  for (int i = 0; i < 16; ++i) {
    EXPECT_LT(shares[static_cast<int>(12.5 * i + 6.25)], 0.1) << i;
    EXPECT_GT(shares[static_cast<int>(12.5 * i)], 0.98) << i;
  }
}

TEST_P(Shadows, AnEntityShadesItselfOnlyWhereAPartIsInTheWay) {
  // A floor, and a metre-high wall along its western edge, with the Sun 15 degrees high in the west.
  open();
  const LatLon where{0, noon_.lon + 75};
  model::Model shelter = plate(10);
  shelter.materials[0].shading = model::Shading::lambert;
  const glm::dmat4 wall({0, 1, 0, 0}, {-0.1, 0, 0, 0}, {0, 0, 1, 0}, {-0.5, -5, 0, 1});
  shelter.nodes.push_back({.parent_from_node = wall, .meshes = {0}});
  studio_->add(shelter, studio_->pose(where, 1, Datum::ellipsoid, {0, -90, 0}));
  const Shot shot = studio_->shoot(looking_down(where, 6, 90));
  const double lit = 128000 * std::sin(glm::radians(15.0)) / std::numbers::pi;
  const int edge = static_cast<int>(20 / std::tan(glm::radians(15.0)));
  for (int y = 20; y < 180; y += 7) {
    for (int x = 20; x < edge - 12; ++x) ASSERT_LT(shot.light(x, y).g, 0.05 * lit) << x << "," << y;
    for (int x = edge + 12; x < 198; ++x) ASSERT_NEAR(shot.light(x, y).g / lit, 1, 0.04) << x << "," << y;
  }
}

TEST_P(Shadows, ARidgeBehindTheEyeShadesTheGroundAndTheFootOfATower) {
  const double ridge = noon_.lon + 90 - 2.606 - east_of_ridge(50e3).lon;
  const auto east = [&](double metres) { return LatLon{0, ridge + east_of_ridge(metres).lon}; };
  const auto look = [&] {
    return studio_->shoot(
        view_of(studio_->pose(east(35e3), 9000, Datum::ellipsoid, {90, -32, 0}), 30, 120, 160));
  };
  open();
  const Shot open_plain = look();
  open({write_ridge(folder_ / "ridge.tif", ridge, 15000)});
  const Shot shaded = look();
  for (const double metres : {45e3, 48e3, 50e3, 52e3, 57e3}) {
    const glm::ivec2 at = shaded.pixel_of(to_planet(moon, {east(metres), 0}));
    EXPECT_NEAR(shaded.light(at.x, at.y).g / open_plain.light(at.x, at.y).g,
                share_of_sun(clearance_over_ridge(metres)), 0.12)
        << metres;
  }

  // Close to the ridge the shadow's edge is sharp, and slopes down from the crest.
  double edge = 2000;
  while (clearance_over_ridge(2000, edge) < 0) ++edge;
  model::Model tower = plate(110);
  tower.materials[0].shading = model::Shading::lambert;
  studio_->add(tower, studio_->pose(east(2000), edge, Datum::ellipsoid, {90, 0, 0}));
  const Shot shot =
      studio_->shoot(view_of(studio_->pose(east(1945), edge, Datum::ellipsoid, {90, 0, 0}), 90, 60, 60));
  EXPECT_GT(shot.light(30, 2).g, 35000);
  EXPECT_LT(shot.light(30, 58).g, 1000);
}

INSTANTIATE_TEST_SUITE_P(Presets, Shadows, ::testing::Values(low, high),
                         [](const auto& each) { return std::string(each.param.name); });

TEST(Shaders, WithEveryFeatureOnDrawWhatTheLeanOnesDo) {
  // Graphics cards get the first kind.
  const TempDir folder;
  for (const char* utc : {"2026-07-01T17:40:00Z", "2026-07-01T23:00:00Z"}) {
    std::vector<media::Image> pictures;
    for (const bool lean : {false, true}) {
      Studio studio({write_mountains(folder)}, low, {}, lean);
      studio.utc = parse_utc(utc);
      const Pose eye = studio.pose({46.4, 8.4}, 2900, Datum::sea_level, {40, -12, 0});
      studio.add(model::load_model("airliner"), {eye.to_parent({70, 10, 5}), eye.parent_from_body});
      pictures.push_back(studio.shoot(view_of(eye, 60, 160, 90)).picture);
    }
    for (size_t i = 0; i < pictures[0].rgba.size(); ++i)
      ASSERT_NEAR(pictures[0].rgba[i], pictures[1].rgba[i], 2) << utc << " " << i / 4;
  }
}

}  // namespace
}  // namespace earthrise::testing
