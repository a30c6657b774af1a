// Calibrated cameras, through the program.

#include <fmt/format.h>
#include <gdal_priv.h>

#include <glm/gtc/quaternion.hpp>

#include "process.h"
#include "support/opencv_points.h"

namespace earthrise::testing {
namespace {
namespace real_cameras {

using ::testing::HasSubstr;
using Json = nlohmann::json;

constexpr const char* calibration = "size='480x360' fx='300' fy='310' cx='243.2' cy='176.9'";

glm::dvec3 vector_of(const Json& list) {
  return {list[0].get<double>(), list[1].get<double>(), list[2].get<double>()};
}

/// The formula that OpenCV publishes for projectPoints.
glm::dvec2 project_point(const glm::dvec3& point, const Json& camera, const char* frame) {
  const glm::dvec3 rvec = vector_of(camera[frame]["rvec"]);
  const glm::dvec3 seen =
      glm::angleAxis(glm::length(rvec), glm::normalize(rvec)) * point + vector_of(camera[frame]["tvec"]);
  const auto [k1, k2, p1, p2, k3, k4, k5, k6] = camera["dist_coeffs"].get<std::array<double, 8>>();
  const double x = seen.x / seen.z;
  const double y = seen.y / seen.z;
  const double r2 = x * x + y * y;
  const double radial =
      (1 + k1 * r2 + k2 * r2 * r2 + k3 * r2 * r2 * r2) / (1 + k4 * r2 + k5 * r2 * r2 + k6 * r2 * r2 * r2);
  const glm::dvec3 bent(x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x),
                        y * radial + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y, 1);
  return {glm::dot(vector_of(camera["camera_matrix"][0]), bent),
          glm::dot(vector_of(camera["camera_matrix"][1]), bent)};
}

/// Of the weights within 14 pixels.
glm::dvec2 centroid_near(glm::dvec2 place, const std::function<double(int, int)>& weight) {
  glm::dvec3 sum(0);
  const glm::ivec2 middle(place);
  for (int y = middle.y - 14; y <= middle.y + 14; ++y) {
    for (int x = middle.x - 14; x <= middle.x + 14; ++x) sum += weight(x, y) * glm::dvec3(x, y, 1);
  }
  return glm::dvec2(sum) / sum.z;
}

class RealCamera : public ::testing::Test {
 protected:
  Outcome run(const Words& words) { return Process(earthrise(words), folder_).wait(); }
  void succeed(const Words& words) {
    const Outcome outcome = run(words);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }
  /// White balls in the dark, 10 m along x from the origin.
  void write_balls(const std::string& cameras) {
    std::string scene =
        "<scene><terrain body='none'/><frame grid='0' floor='-50' background='0,0,0'/><scenery>";
    for (const auto& [x, y] : opencv_rays)
      scene += fmt::format(
          "<entity shape='sphere' size='0.4,0.4,0.4' shading='unlit' colour='white' at='10,{},{}'/>", -10 * x,
          -10 * y);
    folder_.write("scene.xml", scene + "</scenery>" + cameras + "</scene>");
  }
  static std::string camera_of(const OpenCvCamera& camera, const std::string& words = "") {
    return fmt::format("<camera at='0,0,0' look-at='1,0,0' {} distortion='{}' {}/>", calibration,
                       fmt::join(camera.terms, ","), words);
  }
  std::function<double(int, int)> band_of(const std::string& file) {
    GDALAllRegister();
    const GDALDatasetUniquePtr dataset(GDALDataset::Open((folder_ / file).c_str()));
    const int width = dataset->GetRasterXSize();
    const int height = dataset->GetRasterYSize();
    std::vector<double> values(static_cast<size_t>(width) * height);
    EXPECT_EQ(dataset->GetRasterBand(1)->RasterIO(GF_Read, 0, 0, width, height, values.data(), width, height,
                                                  GDT_Float64, 0, 0),
              CE_None);
    return [width, values](int x, int y) { return values.at(y * width + x); };
  }
  void expect_balls_at(const std::string& picture, const std::array<Pair, 8>& pixels) {
    const auto red = band_of(picture);
    double worst = 0;
    for (const auto& [u, v] : pixels) {
      const double miss = glm::distance(
          centroid_near({u, v}, [&](int x, int y) { return std::pow(red(x, y) / 255, 2.2); }), {u, v});
      EXPECT_LT(miss, 0.25) << picture << " at " << u << "," << v;
      worst = std::max(worst, miss);
    }
    std::cout << picture << ": within " << worst << " pixel\n";
  }

  TempDir folder_;
};

TEST_F(RealCamera, LandmarksFallWhereOpenCvProjectsThemInThePictureTheLabelsAndTheRanges) {
  for (const auto& [camera, quality] : {std::pair{opencv_barrel, "basic"}, {opencv_rational, "medium"}}) {
    write_balls(camera_of(camera));
    succeed({"render", "scene.xml", "-o", "a.png", "--quality", quality, "--validate", "--range", "range.tif",
             "--labels", "labels.tif", "--poses", "poses.json"});
    expect_balls_at("a.png", camera.pixels);
    const auto range = band_of("range.tif");
    const auto label = band_of("labels.tif");
    const Json poses = read_json(folder_ / "poses.json");
    EXPECT_EQ(poses["version"], 1);
    const Json& shown = poses["frames"][0]["cameras"][0];
    EXPECT_EQ(shown["camera_matrix"], Json::parse("[[300,0,243.2],[0,310,176.9],[0,0,1]]"));
    double worst = 0;
    for (size_t n = 0; n < opencv_rays.size(); ++n) {
      const glm::dvec2 pixel(camera.pixels[n][0], camera.pixels[n][1]);
      const glm::dvec3 ball = 10.0 * glm::dvec3(1, -opencv_rays[n][0], -opencv_rays[n][1]);
      EXPECT_LT(glm::distance(project_point(ball, shown, "local"), pixel), 1e-5);
      const glm::dvec2 middle = centroid_near(pixel, [&](int x, int y) {
        // A mean with the sky would be NaN, or a label that belongs to no ball.
        EXPECT_EQ(label(x, y), std::isnan(range(x, y)) ? 0 : n + 2);
        EXPECT_FALSE(std::abs(range(x, y) - glm::length(ball)) > 0.201);
        return label(x, y) > 0 ? 1 : 0;
      });
      EXPECT_LT(glm::distance(middle, pixel), 0.25) << n;
      worst = std::max(worst, glm::distance(middle, pixel));
      EXPECT_NEAR(range(std::lround(pixel.x), std::lround(pixel.y)), glm::length(ball) - 0.2, 0.01);
    }
    std::cout << "labels: within " << worst << " pixel\n";
  }
}

TEST_F(RealCamera, LiveItShowsTheSameAndKeepsItsShapeInAWiderPicture) {
  write_balls(camera_of(opencv_rational, "name='other'") + camera_of(opencv_barrel, "name='nav'"));
  succeed({"run", "scene.xml", "--camera", "nav", "--size", "600x360", "--headless", "--duration", "0",
           "--quality", "medium", "--validate", "--screenshot", "live.png", "--report", "report.json"});
  std::array<Pair, 8> pixels = opencv_barrel.pixels;
  for (Pair& pixel : pixels) pixel[0] += 60;
  expect_balls_at("live.png", pixels);
  const Json cameras = read_json(folder_ / "report.json")["cameras"];
  ASSERT_EQ(cameras.size(), 1);
  EXPECT_EQ(cameras[0]["viewport"], Json::parse("[60,0,480,360]"));
  EXPECT_LT(glm::distance(project_point({10, 6, 4}, cameras[0], "local"), {pixels[1][0], pixels[1][1]}),
            1e-5);
}

TEST_F(RealCamera, RidesOnATurningPartAndEachFrameOfAVideoHasItsPose) {
  // The rover is on the equator at longitude 0, so the ball is 4 m up, 8 m east and 20 m north.
  folder_.write("scene.xml", R"(<scene><terrain body="moon"/><time utc="2026-01-03T00:00:00Z"/><scenery>
      <entity name="rover" model="rover" pos="0,0,0"><part name="head" freedom="yaw" rate="10"/></entity>
      <entity shape="sphere" size="3.5,3.5,3.5" cartesian="1737404,8,20" quaternion="1,0,0,0"/></scenery>
    <camera name="nav" parent="rover" parent-part="head" offset="0.4,0,0" rot="5,0,30" size="160x120" fx="120"
            distortion="-0.2,0.05,0,0"/></scene>)");
  succeed({"render", "scene.xml", "-o", "a.mp4", "--duration", "3", "--fps", "1", "--quality", "basic",
           "--poses", "a.json"});
  const Json frames = read_json(folder_ / "a.json")["frames"];
  ASSERT_EQ(frames.size(), 3);
  const auto place_in = [&](int frame) {
    return vector_of(frames[frame]["cameras"][0]["planet"]["position"]);
  };
  for (int n = 0; n < 3; ++n) {
    EXPECT_EQ(frames[n]["frame"], n);
    EXPECT_EQ(frames[n]["time_s"], n);
    EXPECT_NEAR(frames[n]["cameras"][0]["heading"], 5 + 10 * n, 1e-3);
    EXPECT_NEAR(frames[n]["cameras"][0]["roll"], 30, 1e-3);
  }
  EXPECT_NEAR(glm::distance(place_in(0), place_in(2)), 0.8 * std::sin(glm::radians(10.0)), 1e-5);

  succeed({"render", "scene.xml", "-o", "a.png", "--at", "2", "--quality", "basic", "--labels", "labels.tif",
           "--poses", "b.json"});
  EXPECT_EQ(read_json(folder_ / "b.json")["frames"][0]["cameras"], frames[2]["cameras"]);
  const auto label = band_of("labels.tif");
  const glm::dvec2 pixel = project_point({1737404, 8, 20}, frames[2]["cameras"][0], "planet");
  EXPECT_LT(
      glm::distance(centroid_near(pixel, [&](int x, int y) { return label(x, y) == 3 ? 1 : 0; }), pixel),
      0.25);
}

TEST_F(RealCamera, BadWordsAreRefusedWithTheirPlace) {
  const std::string good = calibration;
  for (const auto& [words, message] : std::vector<std::pair<std::string, std::string>>{
           {good + " distortion='-0.3,0,0,0'", "folds over"},
           {good + " distortion='-0.1,0,0'", "has 3 numbers"},
           {good + " distortion='-0.1,nan,0,0'", "is not a number"},
           {good + " fov='40'", "both fov and a calibration"},
           {"fx='300'", "needs both fx and the size"},
           {"size='480x360' fx='-300'", "fx must be from 1"},
           {"size='4800x3600' fx='4.5'", "in pixels"},
           {"rot='0,0,0'", "no parent"},
           {"parent='rover' parent-part='haed'", "has no part \"haed\""}}) {
    folder_.write("bad.xml",
                  "<scene><scenery><entity name='rover' model='rover' pos='0,0,0'/></scenery>\n<camera " +
                      words + "/></scene>");
    const Outcome outcome = run({"render", "bad.xml", "-o", "a.png", "--size", "9x9"});
    EXPECT_EQ(outcome.status, 1) << words;
    EXPECT_THAT(outcome.err, ::testing::AllOf(HasSubstr("bad.xml:2"), HasSubstr(message)));
  }
  write_balls(camera_of(opencv_barrel, "name='nav'"));
  EXPECT_THAT(run({"render", "scene.xml", "-o", "a.png", "--camera", "nva"}).err,
              HasSubstr("Did you mean \"nav\"?"));
  EXPECT_FALSE(exists(folder_ / "a.png"));
}

}  // namespace real_cameras
}  // namespace
}  // namespace earthrise::testing
