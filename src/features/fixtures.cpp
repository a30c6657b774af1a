#include "features/fixtures.h"

#include <algorithm>
#include <sstream>

#include "command/schema.pb.h"
#include "core/csv.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "model/load.h"
#include "terrain/land/vectors.h"

namespace earthrise::features {
namespace {
namespace planting {

constexpr size_t most_points = 1'000'000;

struct Point {
  LatLon where;
  double heading = 0;
  double scale = 1;
};

std::vector<Point> points_in_table(const std::string& file) {
  enum : size_t { lat, lon, heading, scale };
  std::istringstream stream(read_file(file));
  csv::Reader table(stream, file,
                    {csv::latitude_column(),
                     csv::longitude_column(),
                     {{"heading", "hdg", "azimuth"}, csv::Quantity::angle, -360, 360, false},
                     {{"scale"}, csv::Quantity::plain, 1e-6, 1e6, false}});
  const auto given = [&](size_t column) { return table.has(column) && !trim(table.text(column)).empty(); };
  std::vector<Point> points;
  while (table.next_row()) {
    if (points.size() == most_points)
      throw InputError("{}: it holds more than {} points. Split it.", file, most_points);
    points.push_back({{table.number(lat), table.number(lon)},
                      given(heading) ? table.number(heading) : 0,
                      given(scale) ? table.number(scale) : 1});
  }
  if (points.empty()) throw InputError("{}: it holds no points. Give each a row under the header.", file);
  return points;
}

std::vector<Point> points_in(const std::string& file) {
  const std::string extension = to_lower(std::filesystem::path(file).extension().string());
  if (extension == ".csv" || extension == ".txt" || extension == ".tsv") return points_in_table(file);
  std::vector<Point> points;
  for (const terrain::VectorShape& shape : terrain::read_points(file, {"heading", "scale"})) {
    const auto number = [&](size_t field, double usual, double least) {
      const std::optional<double> value =
          shape.fields[field].empty() ? usual : parse_number(shape.fields[field], '.');
      if (!value || *value < least || *value > 1e6)
        throw InputError("{}: point {} has the heading or scale {}. Give a plain number.", file,
                         points.size() + 1, quote(shape.fields[field]));
      return *value;
    };
    points.push_back({shape.rings[0][0], number(0, 0, -360), number(1, 1, 1e-6)});
  }
  return points;
}

}  // namespace planting
}  // namespace

Fixtures::Fixtures(std::vector<Fixture> all) : all_(std::move(all)) {
  std::vector<terrain::Ball> balls;
  balls.reserve(all_.size());
  for (const Fixture& fixture : all_) {
    balls.push_back({fixture.pose.position, fixture.radius});
    largest_ = std::max(largest_, fixture.size);
  }
  tree_ = terrain::BallTree(balls);
}

// Each stands with its lowest point on the ground or the water.
void add_models(std::vector<Fixture>& fixtures, const command::Models& words, const terrain::Ground& ground,
                Log& log) {
  if (!words.has_src() || !words.has_model()) throw InputError("<models> needs both src and model.");
  const auto model = std::make_shared<const model::Model>(
      model::load_model(words.model(), {.scale = words.has_scale() ? words.scale() : 1}));
  for (const std::string& warning : model->warnings) log.warn(fmt::format("{}: {}", words.model(), warning));
  const double radius = model::radius_of(*model);
  const double depth = model::bounds_of(*model).max.z;
  for (const auto& [where, heading, scale] : planting::points_in(words.src())) {
    const terrain::GroundSample under = ground.at(where);
    const double height =
        under.height_ellipsoid - under.height + under.water_height.value_or(under.height) + depth * scale;
    fixtures.push_back({model, make_pose(ground.planet().body(), {where, height}, {heading}), scale,
                        radius * scale, radius * scale});
  }
}

}  // namespace earthrise::features
