// What is drawn lies where it should.

#include <random>

#include "studio.h"
#include "support/rasters.h"

namespace earthrise::testing {
namespace {

/// The share of terrain pixels that lie within two pixels of the reference surface, measured straight up or
/// down.
double share_on_surface(const Studio& studio, const Shot& shot, const ReferenceDem& reference) {
  int compared = 0;
  int close = 0;
  for (int y = 0; y < shot.view.height; ++y) {
    for (int x = 0; x < shot.view.width; ++x) {
      if (shot.label(x, y) != 1) continue;
      const Geodetic drawn = to_geodetic(studio.body(), shot.point(x, y));
      const std::optional<double> truth = reference.bilinear(drawn.where.lat, drawn.where.lon);
      if (!truth) continue;
      const double error = drawn.height - studio.ground().planet().sea_level(drawn.where) - *truth;
      ++compared;
      close += std::abs(error) <= 2 * optics::pixel_angle(shot.view) * shot.range(x, y) ? 1 : 0;
    }
  }
  EXPECT_GT(compared, shot.view.width * shot.view.height / 5);
  return static_cast<double>(close) / compared;
}

void expect_on_surface(const std::filesystem::path& dem, const LatLon& where, double heading) {
  Studio studio({dem}, high);
  const ReferenceDem reference(dem);
  for (const auto& [height, pitch] :
       {std::pair(2.0, -5.0), {100.0, -10.0}, {3000.0, -25.0}, {20000.0, -90.0}}) {
    const Shot shot =
        studio.shoot(view_of(studio.pose(where, height, Datum::ground, {heading, pitch, 0}), 60, 480, 270));
    const double share = share_on_surface(studio, shot, reference);
    std::cout << dem.filename().string() << " from " << height << " m: " << 100 * share
              << "% within 2 pixels\n";
    EXPECT_GE(share, 0.99);
  }
}

TEST(RangeImage, MadeUpMountainsLieWithinTwoPixelsOfTheirPosts) {
  const TempDir folder;
  expect_on_surface(write_mountains(folder), {46.45, 8.45}, 40);
}

TEST(RangeImage, RainierLiesWithinTwoPixelsOfItsPosts) {
  SKIP_WITHOUT_SHARED_DATA();
  expect_on_surface(shared_data("terrain/earth/mt_rainier_90m.tif"), {46.79, -121.74}, 350);
}

TEST(RangeImage, TheLunarPoleLiesWithinTwoPixelsOfItsPosts) {
  SKIP_WITHOUT_SHARED_DATA();
  expect_on_surface(shared_data("terrain/moon/shackleton_200m.tif"), {-89.45, 222.7}, 180);
}

TEST(RangeImage, TheSeaHidesItsBedAndADryBasinShowsIts) {
  const TempDir folder;
  const auto coast =
      write_dem(folder / "coast.tif", {.width = 300, .height = 100, .bounds = {20, -40, 20.3, -39.9}},
                [](double lon, double lat) {
                  const bool basin = std::abs(lon - 20.2) < 0.03 && std::abs(lat + 39.95) < 0.03;
                  return lon < 20.1 ? -500 : basin ? -80 : 40;
                });
  Studio studio({coast}, basic);
  const auto range_down = [&](double lon) {
    return studio.shoot(view_of(studio.pose({-39.95, lon}, 1000, Datum::sea_level, {0, -90, 0}), 10, 33, 33))
        .range(16, 16);
  };
  EXPECT_NEAR(range_down(20.05), 1000, 1);
  EXPECT_NEAR(range_down(20.2), 1080, 1);
}

/// Pixels that see further than both their neighbours along a row or column, through solid ground.
int cracks_in(const Studio& studio, const Shot& shot) {
  const auto range = [&](int x, int y) { return shot.label(x, y) == 0 ? INFINITY : shot.range(x, y); };
  const double slack = 3 * basic.terrain.mesh_pixels * optics::pixel_angle(shot.view);
  const auto depth_at = [&](const glm::dvec3& point) {
    const Geodetic place = to_geodetic(studio.body(), point);
    const terrain::GroundSample ground = studio.ground().at(place.where);
    return ground.height_ellipsoid - ground.height + ground.water_height.value_or(ground.height) -
           place.height;
  };
  int cracks = 0;
  for (int y = 1; y + 1 < shot.view.height; ++y) {
    for (int x = 1; x + 1 < shot.view.width; ++x) {
      const glm::dvec3 ray = optics::ray_through(shot.view, x + 0.5, y + 0.5);
      const glm::dvec3& eye = shot.view.eye.position;
      const double nearest = -glm::dot(eye, ray);
      if (shot.label(x, y) == 0 && nearest > 0 &&
          glm::length(eye + ray * nearest) < 0.98 * studio.body().polar_radius) {
        ++cracks;
        continue;
      }
      const double around =
          std::min(std::max(range(x - 1, y), range(x + 1, y)), std::max(range(x, y - 1), range(x, y + 1)));
      for (int step = 0; step < 12; ++step) {
        const double along = 1.1 * around * std::pow(1.3, step);
        if (along >= range(x, y)) break;
        if (depth_at(eye + ray * along) < slack * along) continue;
        ++cracks;
        break;
      }
    }
  }
  return cracks;
}

/// From 5 m to 500 km above places near each site, looking anywhere from level to straight down.
void expect_no_cracks(const std::vector<std::filesystem::path>& rasters, const std::vector<LatLon>& sites,
                      int views_each) {
  for (const render::Quality* quality : {&basic, &high}) {
    Studio studio(rasters, *quality);
    for (const LatLon& site : sites) {
      for (int seed = quality == &basic ? 0 : 1; seed < views_each; seed += 2) {
        std::mt19937 random(seed + static_cast<unsigned>(std::abs(site.lat + site.lon)));
        const auto between = [&](double low, double top) {
          return std::uniform_real_distribution(low, top)(random);
        };
        const double height = 5 * std::pow(1e5, between(0, 1));
        const Pose middle = make_pose(studio.body(), {site, 0}, {between(0, 360), 0, 0});
        const LatLon where =
            seed < 2 ? site
                     : to_geodetic(studio.body(), middle.to_parent({between(0, 2 * height), 0, 0})).where;
        const Attitude look{between(0, 360), seed < 4 ? -90 : between(-70, 0), between(-30, 30)};
        const double surface =
            std::max(studio.ground().at(where).height, studio.body().kind == BodyKind::earth ? 0 : -1e4);
        const Shot shot =
            studio.shoot(view_of(studio.pose(where, surface + height, Datum::sea_level, look), 70, 224, 126));
        EXPECT_EQ(cracks_in(studio, shot), 0)
            << fmt::format("--quality {} --fov 70 --size 224x126 --camera {},{},{},{},{},{}", quality->name,
                           where.lat, where.lon, surface + height, look.heading, look.pitch, look.roll);
      }
    }
  }
}

TEST(Cracks, NoneInMadeUpMountains) {
  const TempDir folder;
  expect_no_cracks({write_mountains(folder)}, {{46.5, 8.5}}, 20);
}

TEST(Cracks, NoneInTheCliffAtTheEdgeOfAllData) {
  const TempDir folder;
  expect_no_cracks({write_mountains(folder)}, {{46.24, 8.5}}, 20);
}

TEST(Cracks, NoneAtThePolesTheAntimeridianOrACornerOfTheCube) {
  SKIP_WITHOUT_SHARED_DATA();
  expect_no_cracks({shared_data("terrain/earth/etopo5_10min.tif")},
                   {{90, 0}, {-90, 0}, {66.5, 180}, {35.26439, 45}}, 20);
}

TEST(Cracks, NoneWhereVancouversTwoFilesMeetOrOnRainier) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto folder = shared_data("terrain/earth");
  expect_no_cracks({folder / "N49W123.tif", folder / "N49W124.tif", folder / "mt_rainier_90m.tif",
                    folder / "etopo5_10min.tif"},
                   {{49.5, -123}, {49.295, -123}, {46.85, -121.76}}, 24);
}

TEST(Cracks, NoneOnTheMoon) {
  SKIP_WITHOUT_SHARED_DATA();
  expect_no_cracks({shared_data("terrain/moon")}, {{-90, 0}, {90, 0}, {5, 180}}, 16);
}

double mean_column(const Shot& shot, uint32_t label) {
  double sum = 0;
  int count = 0;
  for (int i = 0; i < shot.view.width * shot.view.height; ++i) {
    if (shot.survey.labels[i] != label) continue;
    sum += i % shot.view.width;
    ++count;
  }
  return sum / count;
}

TEST(Precision, MillimetreStepsOfTheEyeMoveAMarkerAndTheGroundEvenly) {
  for (const BodyKind body : {BodyKind::earth, BodyKind::moon}) {
    Studio studio({}, basic, body);
    for (const LatLon& site : {LatLon{0, 0}, {27.988, 86.925}, {-47.3, 179.9999}, {90, 0}}) {
      // Turned in its own plane, so that its edges cross the pixels gradually.
      const Pose start = studio.pose(site, 1.5, Datum::ground, {37, -90, 0});
      Pose marker = start;
      marker.position = start.to_parent({1, 0, 0});
      marker.parent_from_body *= glm::angleAxis(0.3, glm::dvec3(1, 0, 0));
      const uint32_t label = studio.add(plate(0.04), marker);
      const Shot first = studio.shoot(view_of(start, 6, 96, 96));
      for (int step = 1; step <= 8; ++step) {
        const Pose aside{start.to_parent({0, 0.001 * step, 0}), start.parent_from_body};
        const Pose higher{start.to_parent({-0.001 * step, 0, 0}), start.parent_from_body};
        const std::vector<Shot> shots =
            studio.shoot_all({view_of(aside, 6, 96, 96), view_of(higher, 6, 96, 96)});
        EXPECT_NEAR(mean_column(first, label) - mean_column(shots[0], label),
                    0.001 * step / optics::pixel_angle(first.view), 0.1);
        EXPECT_NEAR(shots[1].range(2, 2) - first.range(2, 2), 0.001 * step, 0.0002);
      }
    }
  }
}

TEST(Precision, DepthIsRightFromATenthOfAMetreToOrbitInOnePicture) {
  Studio studio({}, basic, BodyKind::moon);
  const optics::View view =
      view_of(studio.pose({10, 20}, 400'000, Datum::sea_level, {0, -90, 0}), 60, 281, 41);
  // At each distance a plate covers the left half of another, which is one part in ten thousand further away.
  struct Pair {
    int column;
    double distance;
    uint32_t front, back;
  };
  std::vector<Pair> pairs;
  for (int power = -1; power <= 5; ++power) {
    const int column = 20 + 40 * (power + 1);
    const double distance = std::pow(10.0, power);
    const double pixel = distance * optics::pixel_angle(view);
    const auto put = [&](double x, double ahead) {
      return studio.add(plate(16 * pixel),
                        {view.eye.to_parent({ahead, (x - 140) * pixel, 0}), view.eye.parent_from_body});
    };
    pairs.push_back({column, distance, put(column - 4, distance), put(column + 4, 1.0001 * distance)});
  }
  const Shot shot = studio.shoot(view);
  for (const Pair& pair : pairs) {
    EXPECT_EQ(shot.label(pair.column, 20), pair.front) << pair.distance;
    EXPECT_EQ(shot.label(pair.column + 8, 20), pair.back) << pair.distance;
    const double slant = std::hypot(1, (pair.column - 140) * optics::pixel_angle(view));
    EXPECT_NEAR(shot.range(pair.column, 20) / (pair.distance * slant), 1, 3e-5);
  }
  EXPECT_EQ(shot.label(140, 2), 1);
  EXPECT_NEAR(to_geodetic(moon, shot.point(140, 2)).height, 0, 2000);
}

}  // namespace
}  // namespace earthrise::testing
