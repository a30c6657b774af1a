// Several rasters together: which one shows, and how they meet.

#include "terrain/fixture.h"

namespace earthrise::terrain {
namespace {

class Stack : public TerrainTest {
 public:
  Source coarse() { return dem("coarse.tif", degrees({8, 43, 13, 48}, 0.1), flat(100)); }

  /// The files must give `expected` on the line, alone and over a coarser layer, in either order.
  void expect_seamless(std::vector<Source> files, const LatLon& from, const LatLon& to,
                       const Surface& expected, double tolerance) {
    EXPECT_LT(greatest_miss(load(files), from, to, expected), tolerance) << "alone";
    files.push_back(coarse());
    EXPECT_LT(greatest_miss(load(files), from, to, expected), tolerance) << "over a coarser layer";
    std::ranges::reverse(files);
    EXPECT_LT(greatest_miss(load(files), from, to, expected), tolerance) << "in reverse order";
  }
};

TEST_F(Stack, FinestWinsInAnyOrder) {
  const std::vector<Source> files{coarse(), dem("middle.tif", degrees({10, 45, 11, 46}, 0.01), flat(200)),
                                  dem("fine.tif", degrees({10.4, 45.4, 10.6, 45.6}, 0.002), flat(300))};
  std::array order{0, 1, 2};
  do {
    const Ground ground = load({files[order[0]], files[order[1]], files[order[2]]});
    const std::array<LatLon, 3> places{{{44, 9}, {45.2, 10.2}, {45.5, 10.5}}};
    for (int i = 0; i < 3; ++i) {
      EXPECT_EQ(ground.at(places[i]).height, 100 * (i + 1));
      EXPECT_EQ(ground.at(places[i]).source, files[i].path);
    }
  } while (std::ranges::next_permutation(order).found);
}

TEST_F(Stack, TieGoesToTheLaterFile) {
  const Source a = dem("a.tif", degrees({10, 45, 11, 46}, 0.01), flat(200));
  const Source b = dem("b.tif", degrees({10, 45, 11, 46}, 0.01), flat(300));
  EXPECT_LT(greatest_miss(load({a, b}), {45.01, 10.01}, {45.5, 10.5}, flat(300)), 0.001);
  EXPECT_EQ(load({b, a}).at({45.5, 10.5}).height, 200);
  EXPECT_EQ(load({b, a}).at({45.5, 10.5}).source, a.path);
}

// Steps are a tenth of a pixel, so a bound of 20 m spreads the 1000 m over at least five pixels.
TEST_F(Stack, FinerLayerBlendsInOverSeveralPixelsInsideItsEdge) {
  const Ground ground = load({coarse(), dem("fine.tif", degrees({10, 45, 10.4, 45.4}, 0.002), flat(1100))});
  EXPECT_LT(greatest_step(ground, {45.2, 9.9}, {45.2, 10.5}, 3000), 20);
  EXPECT_LT(greatest_step(ground, {44.9, 9.9}, {45.1, 10.1}, 1000), 30);
  EXPECT_LT(greatest_miss(ground, {45.2, 9.9}, {45.2, 10}, flat(100)), 0.001);
  EXPECT_LT(greatest_miss(ground, {45.2, 10.03}, {45.2, 10.37}, flat(1100)), 0.001);
}

TEST_F(Stack, TinyFineRasterStillShowsInFull) {
  const Ground ground = load({coarse(), dem("large.tif", degrees({11, 46, 11.4, 46.4}, 0.002), flat(700)),
                              dem("tiny.tif", degrees({10, 45, 10.016, 45.016}, 0.002), flat(1100))});
  EXPECT_EQ(ground.at({45.008, 10.008}).height, 1100);
}

TEST_F(Stack, LaterFileBlendsIntoAnEarlierOneOfLikeResolution) {
  const Ground ground = load({dem("a.tif", degrees({9.8, 44.8, 10.6, 45.6}, 0.002), flat(100)),
                              dem("b.tif", degrees({10, 45, 10.4, 45.4}, 0.002), flat(1100))});
  EXPECT_LT(greatest_step(ground, {45.2, 9.9}, {45.2, 10.2}, 1500), 20);
  EXPECT_EQ(ground.at({45.2, 10.2}).height, 1100);
}

TEST_F(Stack, FourAbuttingFilesInterpolateAsOne) {
  std::vector<Source> files;
  for (const double west : {10.0, 10.5}) {
    for (const double south : {45.0, 45.5}) {
      const RasterSpec spec = degrees({west, south, west + 0.5, south + 0.5}, 0.005);
      files.push_back(dem(fmt::format("{}-{}.tif", west, south), spec, saddle));
    }
  }
  expect_seamless(files, {45.3, 10.4}, {45.31, 10.6}, saddle, 0.001);
  expect_seamless(files, {45.4, 10.7}, {45.6, 10.71}, saddle, 0.001);
  expect_seamless(files, {45.45, 10.451}, {45.55, 10.551}, saddle, 0.001);
}

TEST_F(Stack, FilesThatShareColumnsJoinWithoutATrench) {
  for (const int shared : {1, 2, 3, 12}) {
    SCOPED_TRACE(shared);
    expect_seamless({dem("west.tif", degrees({10, 45, 10.5 + shared * 0.005, 45.5}, 0.005), saddle),
                     dem("east.tif", degrees({10.5, 45, 11, 45.5}, 0.005), saddle)},
                    {45.25, 10.45}, {45.26, 10.62}, saddle, 0.001);
  }
}

TEST_F(Stack, NarrowRemnantJoinsItsLargeNeighbours) {
  expect_seamless({dem("west.tif", degrees({10, 45, 10.5, 45.5}, 0.002), saddle),
                   dem("remnant.tif", degrees({10.5, 45, 10.52, 45.5}, 0.002), saddle),
                   dem("east.tif", degrees({10.52, 45, 11, 45.5}, 0.002), saddle)},
                  {45.25, 10.45}, {45.26, 10.57}, saddle, 0.001);
}

TEST_F(Stack, FilesOfSlightlyDifferentResolutionJoinWithoutATrench) {
  expect_seamless({dem("west.tif", degrees({10, 45, 10.5, 45.5}, 0.5 / 250), flat(1100)),
                   dem("east.tif", degrees({10.5, 45, 11, 45.5}, 0.5 / 220), flat(1100))},
                  {45.25, 10.45}, {45.26, 10.55}, flat(1100), 0.01);
}

TEST_F(Stack, FilesThatMeetAlongTheirCollarsJoinWithoutATrench) {
  const auto half = [](double side) {
    return [side](double lon, double lat) {
      return side * (lon - 10.2503 - 0.2 * (lat - 45.25)) > 0 ? 1100 : double{NAN};
    };
  };
  RasterSpec spec = degrees({10, 45, 10.5, 45.5}, 0.002);
  spec.nodata = -9999;
  expect_seamless({dem("west.tif", spec, half(-1)), dem("east.tif", spec, half(1))}, {45.2, 10.2},
                  {45.3, 10.3}, flat(1100), 0.01);
}

TEST_F(Stack, VancouversTwoTilesJoinAsIfTheyWereOne) {
  SKIP_WITHOUT_SHARED_DATA();
  const Source west = earth_data("N49W124.tif");
  const Source east = earth_data("N49W123.tif");
  const ReferenceDem west_alone(west.path);
  const ReferenceDem east_alone(east.path);
  const Ground ground = load({west, east, earth_data("etopo5_10min.tif")});
  int compared = 0;
  for (int row = 0; row < 90; ++row) {
    for (int step = -20; step <= 20; ++step) {
      const LatLon where{49.0503 + row * 0.01, -123 + step * 0.00017};
      const auto expected = (step < 0 ? west_alone : east_alone).bilinear(where.lat, where.lon, 0);
      if (!expected) continue;
      ASSERT_NEAR(ground.at(where).height, *expected, 0.01) << "at " << where.lat << ", " << where.lon;
      ++compared;
    }
  }
  EXPECT_GT(compared, 3000);
}

TEST_F(Stack, EverestsVoidSummitIsNoPitOverAGlobalLayer) {
  SKIP_WITHOUT_SHARED_DATA();
  const Source tile = earth_data("mt_everest_90m.tif");
  const Source globe = earth_data("etopo5_10min.tif");
  const LatLon summit{27.9881, 86.9250};
  ASSERT_FALSE(ReferenceDem(tile.path).bilinear(summit.lat, summit.lon, 0));
  ASSERT_LT(load({globe}).at(summit).height, 6500);

  const Ground ground = load({globe, tile});
  EXPECT_GT(ground.at(summit).height, 8000);
  EXPECT_EQ(ground.at(summit).source, tile.path);
  EXPECT_LT(greatest_step(ground, {summit.lat, 86.90}, {summit.lat, 86.95}, 500), 30) << "in steps of 10 m";
}

TEST_F(Stack, CollarOfSainteHelensShowsWhatLiesBeneath) {
  SKIP_WITHOUT_SHARED_DATA();
  const Source quad = earth_data("SainteHelens.dem");
  const Source beneath = dem("beneath.tif", degrees({-123, 45, -121, 47}, 0.1), flat(100));
  const ReferenceDem reference(quad.path);
  const Ground ground = load({quad, beneath});
  const Ground alone = load({quad});
  int in_collar = 0;
  for (int i = 0; i < 100; ++i) {
    const auto [lat, lon] = reference.lat_lon_at(0.6 / 327, (i + 0.5) / 100);
    if (alone.at({lat, lon}).source == quad.path) continue;
    EXPECT_FALSE(reference.bilinear(lat, lon, 0));
    EXPECT_EQ(ground.at({lat, lon}).height, 100);
    EXPECT_EQ(ground.at({lat, lon}).source, beneath.path);
    ++in_collar;
  }
  EXPECT_GT(in_collar, 30);
  EXPECT_LT(greatest_step(ground, {46.24, -122.26}, {46.24, -122.23}, 800), 25) << "in steps of 3 m";
}

TEST_F(Stack, FolderStandsForTheRastersUnderIt) {
  dem("Höhe 1/west.tif", degrees({10, 45, 10.5, 45.5}, 0.01), saddle);
  dem("Höhe 1/deeper/east.TIF", degrees({10.5, 45, 11, 45.5}, 0.01), saddle);
  folder.write("Höhe 1/README.txt", "1 2 3\n");
  folder.write("Höhe 1/._west.tif", "left by a Mac");
  const Ground ground = load({{folder / "Höhe 1"}});
  EXPECT_LT(greatest_miss(ground, {45.2, 10.1}, {45.3, 10.9}, saddle), 0.001);
  EXPECT_EQ(ground.layers().rasters(Role::elevation).size(), 2);
}

}  // namespace
}  // namespace earthrise::terrain
