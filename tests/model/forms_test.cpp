// Shapes have the sizes, volumes and counts that their formulas give.

#include "model/forms/forms.h"

#include <gmock/gmock.h>

#include <numbers>
#include <set>

#include "media/lettering.h"
#include "model/batches/batches.h"
#include "model/forms/colour_maps.h"

namespace earthrise::testing::shapes {

using model::Design;
using model::Form;
using std::numbers::pi;

template <class Item>
model::SharedList<Item> list(std::vector<Item> items) {
  return std::make_shared<const std::vector<Item>>(std::move(items));
}

class Forms : public ::testing::Test {
 protected:
  /// Checks what holds for every shape, and gives its stretched corners, three for each triangle.
  std::vector<glm::dvec3> corners_of(const Design& design) {
    const auto [model, stretch, radius] = shelf.make(design);
    EXPECT_TRUE(model->is_generated);
    EXPECT_GT(std::min({stretch.x, stretch.y, stretch.z}), 0);
    std::vector<glm::dvec3> corners;
    int unsound = 0;
    for (const model::Mesh& mesh : model->meshes) {
      for (const uint32_t index : mesh.indices) {
        const model::Vertex& vertex = mesh.vertices.at(index);
        corners.push_back(glm::dvec3(vertex.position) * stretch);
        if (!(glm::length(corners.back()) <= radius * 1.000001 &&
              std::abs(glm::length(vertex.normal) - 1) < 1e-4))
          ++unsound;
      }
    }
    EXPECT_EQ(unsound, 0);
    return corners;
  }

  model::Mesh mesh_of(const Design& design) { return shelf.make(design).model->meshes.at(0); }

  model::FormShelf shelf;
};

/// It does not depend on `about` only if the skin is closed.
double volume_of(const std::vector<glm::dvec3>& corners, const glm::dvec3& about = glm::dvec3(0)) {
  double sum = 0;
  for (size_t i = 0; i < corners.size(); i += 3)
    sum += glm::dot(corners[i] - about, glm::cross(corners[i + 1] - about, corners[i + 2] - about)) / 6;
  return sum;
}

model::Box box_of(const std::vector<glm::dvec3>& corners) {
  model::Box box{corners.at(0), corners.at(0)};
  for (const glm::dvec3& corner : corners) box = {glm::min(box.min, corner), glm::max(box.max, corner)};
  return box;
}

/// The angles about x at which the side of a gear crosses a circle.
std::vector<double> crossings(const std::vector<glm::dvec3>& corners, double radius) {
  std::set<double> angles;
  for (size_t i = 0; i < corners.size(); ++i) {
    const glm::dvec3 from = corners[i];
    const glm::dvec3 to = corners[i - i % 3 + (i + 1) % 3];
    const double low = std::hypot(from.y, from.z);
    const double high = std::hypot(to.y, to.z);
    if (from.x == to.x || low >= radius || high < radius) continue;
    const glm::dvec3 at = glm::mix(from, to, (radius - low) / (high - low));
    angles.insert(std::round(std::atan2(at.z, at.y) * 1e5) / 1e5);
  }
  return {angles.begin(), angles.end()};
}

TEST_F(Forms, SolidsAreClosedAndHaveTheirSizesAndVolumes) {
  struct Case {
    Design design;
    double volume;
    glm::dvec3 outer = design.size;
  };
  const glm::dvec3 size(3, 0.5, 0.8);
  const double drum = pi / 4 * 3 * 0.5 * 0.8;
  for (const auto& [design, volume, outer] :
       std::vector<Case>{{{Form::box, size}, 3 * 0.5 * 0.8},
                         {{Form::sphere, size}, drum * 2 / 3},
                         {{Form::cylinder, size}, drum},
                         {{.form = Form::cylinder, .size = size, .marked = true}, drum},
                         {{Form::cone, size}, drum / 3},
                         {{Form::cone, size, 2}, drum * (1 + 2 + 4) / 3, {3, 1, 1.6}},
                         {{Form::pipe, size, 0.6}, drum * (1 - 0.36)},
                         {{Form::beam, size}, (3 * 0.5 + pi / 16) * 0.8, {3.5, 0.5, 0.8}},
                         {{Form::beam, {0, 0.5, 0.8}}, pi / 16 * 0.8, {0.5, 0.5, 0.8}},
                         {{Form::flow, size}, pi / 16 * 3, {3, 0.5, 0.5}}}) {
    SCOPED_TRACE(static_cast<int>(design.form));
    const std::vector<glm::dvec3> corners = corners_of(design);
    EXPECT_NEAR(volume_of(corners), volume, 0.006 * volume);
    EXPECT_NEAR(volume_of(corners, {5, -7, 9}), volume_of(corners), 1e-5);
    const model::Box box = box_of(corners);
    EXPECT_LT(glm::distance(box.max - box.min, outer), 2e-3 * (design.form == Form::sphere ? 1 : 1e-3));
    EXPECT_NEAR(box.min.x, design.form == Form::flow ? 0 : -outer.x / 2, 1e-6);
  }
}

TEST_F(Forms, NormalsLieNearThoseOfTheirTriangles) {
  for (const Design& design : std::vector<Design>{{Form::box},
                                                  {Form::sphere},
                                                  {Form::cone},
                                                  {Form::pipe},
                                                  {Form::beam},
                                                  {Form::spring, {2, 1, 0.1}},
                                                  {Form::gearwheel},
                                                  {.form = Form::gearwheel, .teeth = -30},
                                                  {Form::axes, {1, 0.03, 0.03}}}) {
    const model::Mesh mesh = mesh_of(design);
    float least = 1;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
      const auto at = [&](size_t k) { return mesh.vertices[mesh.indices[i + k]]; };
      const glm::vec3 area = glm::cross(at(1).position - at(0).position, at(2).position - at(0).position);
      if (glm::length(area) > 1e-6F) least = std::min(least, glm::dot(glm::normalize(area), at(0).normal));
    }
    EXPECT_GT(least, 0.96) << static_cast<int>(design.form);
  }
}

TEST_F(Forms, SphereIsRoundToThreePartsInAThousand) {
  const std::vector<glm::dvec3> corners = corners_of({Form::sphere, glm::dvec3(2)});
  for (size_t i = 0; i < corners.size(); i += 3) {
    const glm::dvec3 normal = glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]);
    ASSERT_GT(glm::dot(glm::normalize(normal), corners[i]), 0.997);
  }
}

TEST_F(Forms, GearsHaveTheirTeethHalfAPitchThickOnThePitchCircle) {
  for (const int teeth : {3, 17, 200, -5, -40}) {
    SCOPED_TRACE(teeth);
    const int count = std::abs(teeth);
    const std::vector<glm::dvec3> corners =
        corners_of({.form = Form::gearwheel, .size = {0.2, 2, 2}, .teeth = teeth});
    const std::vector<double> angles = crossings(corners, 1);
    ASSERT_EQ(angles.size(), 2 * count);
    for (size_t i = 1; i < angles.size(); ++i)
      EXPECT_NEAR(angles[i] - angles[i - 1], pi / count, 0.03 * pi / count);
    EXPECT_NEAR(volume_of(corners, {1, 2, 3}), volume_of(corners), 1e-5);
    EXPECT_GT(volume_of(corners), 0);
    // A tooth stands one module over the pitch circle.
    const auto radius_of = [](const glm::dvec3& at) { return std::hypot(at.y, at.z); };
    const auto [inmost, outmost] = std::ranges::minmax(corners, {}, radius_of);
    EXPECT_NEAR(radius_of(teeth > 0 ? outmost : inmost), 1 + 2.0 / teeth, 1e-6);
  }
}

TEST_F(Forms, SpringHasItsWindingsAndOuterSize) {
  const std::vector<glm::dvec3> corners =
      corners_of({.form = Form::spring, .size = {1.7, 0.5, 0.03125}, .windings = 6.5});
  double turned = 0;
  for (size_t i = 3; i < corners.size(); i += 3)
    turned += std::remainder(
        std::atan2(corners[i].z, corners[i].y) - std::atan2(corners[i - 3].z, corners[i - 3].y), 2 * pi);
  EXPECT_NEAR(turned / (2 * pi), 6.5, 0.03);
  EXPECT_LT(glm::distance(box_of(corners).max, {0.85, 0.25, 0.25}), 1e-3);
  EXPECT_LT(glm::distance(box_of(corners).min, {-0.85, -0.25, -0.25}), 1e-3);
  const double wire = std::hypot(6.5 * pi * (0.5 - 0.03125), 1.7) * pi / 4 * 0.03125 * 0.03125;
  EXPECT_NEAR(volume_of(corners), wire, 0.1 * wire);
}

TEST_F(Forms, SizesThatChangeShareFewModels) {
  for (const auto& [form, most] : {std::pair(Form::box, 1), {Form::spring, 8}, {Form::arrow, 10}}) {
    std::set<std::shared_ptr<const model::Model>> models;
    for (int step = 0; step < 1000; ++step)
      models.insert(shelf.make({form, {1 + step / 1000.0, 0.1, 0.01}}).model);
    EXPECT_LE(models.size(), most);
  }
  const std::weak_ptr<const model::Model> first = shelf.make({Form::cone, glm::dvec3(1), 0.5}).model;
  EXPECT_FALSE(first.expired());
  for (int step = 0; step < 1100; ++step)
    std::ignore = shelf.make({Form::pipe, glm::dvec3(1), step / 2000.0});
  EXPECT_TRUE(first.expired());
}

TEST_F(Forms, ArrowsReachTheirLength) {
  const model::Box arrow = box_of(corners_of({Form::arrow, {1.3, 0.05, 0}}));
  EXPECT_EQ(arrow.min.x, 0);
  EXPECT_NEAR(arrow.max.x, 1.3, 1e-6);
  EXPECT_LT(glm::distance(box_of(corners_of({Form::axes, {1.3, 0.05, 0}})).max, glm::dvec3(1.3)), 1e-6);
  EXPECT_LT(shelf.make({Form::arrow, {0, 0.05, 0.05}}).radius, 1e-6);
}

TEST_F(Forms, FlowKeepsItsWidthRoundACorner) {
  const auto bent = list<glm::vec3>({{0, 0, 0}, {2, 0, 0}, {2, 0, 0}, {2, 3, 0}, {2, 3, 1}});
  EXPECT_NEAR(volume_of(corners_of({.form = Form::flow, .size = {1, 0.2, 0.2}, .points = bent})),
              6 * pi * 0.01, 1e-3);
}

TEST_F(Forms, SurfaceIsSmoothAcrossItsSeamAndColouredByItsValues) {
  constexpr int columns = 13;
  std::vector<glm::vec3> points(2 * columns);
  std::vector<float> values(points.size());
  for (int i = 0; i < 2 * columns; ++i) {
    const int row = i / columns;
    points[i] = {std::cos(i % columns * pi / 6), std::sin(i % columns * pi / 6), row};
    values[i] = static_cast<float>(i);
  }
  Design tube{.form = Form::surface,
              .points = list(points),
              .columns = columns,
              .values = list(values),
              .colour_map = model::ColourMap::grey,
              .range = glm::dvec2(0, 20)};
  const model::Mesh mesh = mesh_of(tube);
  EXPECT_EQ(mesh.indices.size(), 12 * 6);
  for (const model::Vertex& vertex : mesh.vertices)
    EXPECT_GT(glm::dot(glm::vec2(vertex.normal), glm::vec2(vertex.position)), 0.99);
  // IEC 61966-2-1 shows 0.214 as one half.
  EXPECT_NEAR(mesh.vertices[10].colour.g, 0.214, 1e-3);
  EXPECT_NEAR(mesh.vertices[25].colour.g, 1, 1e-5);
  tube.wireframe = true;
  EXPECT_EQ(mesh_of(tube).indices, mesh.indices);
  EXPECT_TRUE(shelf.make(tube).model->is_fleeting);
}

TEST_F(Forms, ColourMapsRunBetweenTheirEnds) {
  using enum model::ColourMap;
  EXPECT_EQ(model::mapped_colour(hot, 0.375F), glm::vec3(1, 0, 0) * model::mapped_colour(grey, 1));
  EXPECT_GT(model::mapped_colour(jet, 0).b, 0.2);
  EXPECT_GT(model::mapped_colour(cool_warm, 1).r, 10 * model::mapped_colour(cool_warm, 1).b);
  for (int i = 0; i < 20; ++i) {
    const auto brightness = [](int step) {
      return glm::dot(model::mapped_colour(viridis, static_cast<float>(step) / 20), {0.2126, 0.7152, 0.0722});
    };
    EXPECT_LT(brightness(i), brightness(i + 1));
  }
}

TEST_F(Forms, LabelsCapitalsAreAsTallAsItsHeight) {
  if (!std::filesystem::exists(media::packaged_font)) GTEST_SKIP() << "needs fonts-dejavu-core";
  const Design design{.form = Form::label, .size = {1, 1, 0.3}, .text = "H"};
  const media::Image& image = *shelf.make(design).model->materials.at(0).texture;
  int inked_rows = 0;
  for (int y = 0; y < image.height; ++y) {
    int brightest = 0;
    for (int x = 0; x < image.width; ++x)
      brightest = std::max<int>(brightest, image.rgba[4 * (y * image.width + x)]);
    if (brightest > 187) ++inked_rows;
  }
  EXPECT_NEAR(box_of(corners_of(design)).max.z * inked_rows / image.height, 0.3, 0.01);

  media::Typeface typeface;
  // Cyrillic En has the shape of H.
  EXPECT_EQ(typeface.write("\u041d").image.rgba, image.rgba);
  EXPECT_GT(typeface.write("H\nH").image.height, 1.5 * image.height);
  for (const char letter : {'W', '\n', '\xff'})
    EXPECT_LT(typeface.write(std::string(1000, letter) + "W").image.rgba.size(), 8 << 20);
}

TEST_F(Forms, MissingFontIsNamed) {
  media::Typeface typeface("/absent/font.ttf");
  EXPECT_EQ(typeface.write("H").image.width, 0);
  EXPECT_THAT(typeface.problem(), ::testing::ContainsRegex("font.ttf.*fonts-dejavu-core"));
}

TEST_F(Forms, NothingHasNoSizeOrPointsThatDoHarm) {
  for (int form = 0; form <= static_cast<int>(Form::flow); ++form) {
    for (const glm::dvec3 size : {glm::dvec3(0), {1e9, 0, 1}, {0, 1e9, 0}}) {
      Design design{.form = static_cast<Form>(form), .size = size, .windings = 1, .columns = 2};
      corners_of(design);
      design.points = list(std::vector(4, glm::vec3(1)));
      design.triangles = list<uint32_t>({0, 1, 1});
      design.values = list(std::vector(4, 1.0F));
      corners_of(design);
      EXPECT_LE(model::make_batches(*shelf.make(design).model).batches.size(), 1);
    }
  }
}

TEST_F(Forms, CoarserLevelsStayNearTheSphere) {
  const model::Batches made = model::make_batches(*shelf.make({Form::sphere}).model);
  const std::vector<model::Detail>& details = made.batches.at(0).details;
  EXPECT_LT(details.back().index_count, 3 * 150);
  for (const model::Detail& detail : std::span(details).subspan(1)) {
    for (uint32_t i = detail.first_index; i < detail.first_index + detail.index_count; i += 3) {
      glm::vec3 sum(0);
      for (uint32_t k = 0; k < 3; ++k) sum += made.vertices[made.indices[i + k]].position;
      ASSERT_LT(0.5 - glm::length(sum / 3.0F), detail.cell);
    }
  }
}

}  // namespace earthrise::testing::shapes
