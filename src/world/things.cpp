#include "world/things.h"

#include <algorithm>
#include <glm/gtc/color_space.hpp>

#include "command/lists.h"
#include "command/schema.pb.h"
#include "core/error.h"

namespace earthrise::world {
namespace {
namespace shaping {

using model::Design;
using model::Form;

constexpr double farthest = 1e9;

bool all_within(std::span<const double> numbers, double low, double high) {
  return std::ranges::all_of(numbers, [&](double number) { return number >= low && number <= high; });
}

size_t point_count(const Design& design) { return design.points ? design.points->size() : 0; }

bool has_points(Form form) { return form == Form::surface || form == Form::mesh || form == Form::flow; }

std::vector<glm::vec3> in_threes(std::span<const double> numbers) {
  std::vector<glm::vec3> threes(numbers.size() / 3);
  for (size_t i = 0; i < threes.size(); ++i)
    threes[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
  return threes;
}

glm::dvec3 usual_size(Form form) {
  switch (form) {
    case Form::beam:
      return {1, 0.2, 0.1};
    case Form::spring:
      return {1, 0.3, 0.03};
    case Form::gearwheel:
      return {0.1, 1, 1};
    case Form::arrow:
    case Form::axes:
      return {1, 0.025, 0.025};
    case Form::label:
    case Form::flow:
      return {1, 0.1, 0.1};
    default:
      return glm::dvec3(1);
  }
}

bool has_shape_words(const command::Entity& it) {
  return it.has_shape() || it.has_size() || it.has_ratio() || it.has_teeth() || it.has_windings() ||
         it.has_marked() || it.has_text() || it.has_columns() || it.has_colour_map() || it.has_range() ||
         it.has_wireframe() || it.has_speed() ||
         it.points_size() + it.triangles_size() + it.values_size() + it.point_colours_size() + it.uv_size() >
             0;
}

void take_plain_words(Design& design, const command::Entity& change) {
  if (change.has_size()) set_size(design, {change.size().x(), change.size().y(), change.size().z()});
  if (change.has_ratio()) design.ratio = change.ratio();
  if (change.has_teeth()) design.teeth = change.teeth();
  if (change.has_windings()) design.windings = change.windings();
  if (change.has_marked()) design.marked = change.marked();
  if (change.has_text()) design.text = change.text();
  if (change.has_columns()) design.columns = change.columns();
  if (change.has_colour_map()) design.colour_map = static_cast<model::ColourMap>(change.colour_map());
  if (change.has_range()) design.range = {change.range().low(), change.range().high()};
  if (change.has_wireframe()) design.wireframe = change.wireframe();
}

void check_plain_words(const Design& design) {
  constexpr size_t longest_text = 1000;
  if (design.ratio && !(*design.ratio >= 0 && *design.ratio <= (design.form == Form::pipe ? 1 : 1000)))
    throw InputError("ratio is {}. Keep a pipe's from 0 to 1, and a cone's from 0 to 1000.", *design.ratio);
  if (std::abs(design.teeth) < 3 || std::abs(design.teeth) > 1000)
    throw InputError("a gearwheel cannot have {} teeth. Give it from 3 to 1000.", design.teeth);
  if (!(design.windings >= 0.1 && design.windings <= 200))
    throw InputError("a spring cannot have {} windings. Give it from 0.1 to 200.", design.windings);
  if (design.text.size() > longest_text)
    throw InputError("the text is longer than {} bytes. Shorten it.", longest_text);
  if (design.range && !(design.range->x < design.range->y))
    throw InputError("the range holds no values. Give its low end first.");
  if (design.form == Form::surface && design.columns < 2)
    throw InputError("a surface needs columns, the number of points in each row: 2 or more.");
  if (design.form == Form::mesh && !design.triangles)
    throw InputError("a mesh needs triangles: three places among its points for each, from 0.");
}

void require_fit(const Design& design, size_t count) {
  if (design.form == Form::surface && (count % design.columns != 0 || count / design.columns < 2))
    throw InputError("{} points do not make 2 or more rows of {} columns.", count, design.columns);
  if (design.form == Form::flow && count < 2) throw InputError("a flow needs 2 or more points, or none.");
  if (design.form == Form::mesh && std::ranges::max(*design.triangles) >= count) {
    throw InputError("a triangle names point {}, but there are {}, which count from 0.",
                     std::ranges::max(*design.triangles), count);
  }
}

void set_uv(Design& design, std::span<const double> numbers) {
  if (numbers.size() != 2 * point_count(design) || !all_within(numbers, -1e6, 1e6))
    throw InputError("uv has {} numbers for {} points. Give two for each, within 1e6.", numbers.size(),
                     point_count(design));
  std::vector<glm::vec2> pairs(numbers.size() / 2);
  for (size_t i = 0; i < pairs.size(); ++i) pairs[i] = {numbers[2 * i], numbers[2 * i + 1]};
  design.uv = std::make_shared<const std::vector<glm::vec2>>(std::move(pairs));
}

void take_lists(Design& design, const command::Entity& change) {
  if (const auto& corners = change.triangles(); !corners.empty()) {
    if (corners.size() % 3 != 0 || static_cast<size_t>(corners.size()) > 6 * most_points)
      throw InputError("triangles has {} numbers. Give three for each, and at most {}.", corners.size(),
                       6 * most_points);
    design.triangles = std::make_shared<const std::vector<uint32_t>>(corners.begin(), corners.end());
  }
  check_plain_words(design);
  if (change.points_size() > 0) {
    set_points(design, command::span_of(change.points()));
  } else if (design.points) {
    require_fit(design, point_count(design));
  }
  if (change.uv_size() > 0) set_uv(design, command::span_of(change.uv()));
  if (change.values_size() > 0) set_values(design, command::span_of(change.values()));
  if (change.point_colours_size() > 0) set_point_colours(design, command::span_of(change.point_colours()));
}

}  // namespace shaping
}  // namespace

glm::vec3 linear_of(const command::Paint& paint) {
  return glm::convertSRGBToLinear(
      glm::clamp(glm::vec3(paint.red(), paint.green(), paint.blue()), 0.0F, 1.0F));
}

void set_size(model::Design& design, const glm::dvec3& size) {
  if (!shaping::all_within({&size.x, 3}, 0, shaping::farthest))
    throw InputError("the size {},{},{} is impossible. Keep each from 0 to 1e9.", size.x, size.y, size.z);
  design.size = size;
}

void set_points(model::Design& design, std::span<const double> numbers) {
  using namespace shaping;
  if (!has_points(design.form)) throw InputError("only a surface, a mesh or a flow has points.");
  if (numbers.size() % 3 != 0 || numbers.size() > 3 * most_points)
    throw InputError("points has {} numbers. Give x,y,z for each, and at most {} points.", numbers.size(),
                     most_points);
  if (!all_within(numbers, -farthest, farthest))
    throw InputError("a point is impossible. Keep them within 1e9.");
  require_fit(design, numbers.size() / 3);
  if (numbers.size() / 3 != point_count(design)) {
    design.values.reset();
    design.colours.reset();
    design.uv.reset();
  }
  design.points = std::make_shared<const std::vector<glm::vec3>>(in_threes(numbers));
}

void set_values(model::Design& design, std::span<const double> numbers) {
  using namespace shaping;
  if (numbers.size() != point_count(design))
    throw InputError("there are {} values for {} points. Give one for each.", numbers.size(),
                     point_count(design));
  if (!all_within(numbers, -1e37, 1e37)) throw InputError("a value is not a finite number.");
  design.values = std::make_shared<const std::vector<float>>(numbers.begin(), numbers.end());
  design.colours.reset();
}

void set_point_colours(model::Design& design, std::span<const double> numbers) {
  using namespace shaping;
  if (numbers.size() != 3 * point_count(design) || !all_within(numbers, 0, 1))
    throw InputError("each of its {} points needs red, green and blue, from 0 to 1.", point_count(design));
  std::vector<glm::vec3> colours = in_threes(numbers);
  for (glm::vec3& colour : colours) colour = glm::convertSRGBToLinear(colour);
  design.colours = std::make_shared<const std::vector<glm::vec3>>(std::move(colours));
  design.values.reset();
}

std::shared_ptr<const Thing> thing_after(std::shared_ptr<const Thing> before, const command::Entity& change,
                                         RunTime now) {
  using namespace shaping;
  const bool was_file = before && before->design.form == Form::file;
  const auto form = static_cast<Form>(change.shape());
  if (change.has_model() && !change.has_shape() && !was_file) before.reset();
  if (!has_shape_words(change)) return before;
  if (!before && !change.has_shape())
    throw InputError("it has no shape, so size and the like mean nothing. Add one, such as shape=\"box\".");
  if (!command::Shape_IsValid(change.shape()) || !command::ColourMap_IsValid(change.colour_map()))
    throw InputError("its shape or colour map is unknown. Install a newer Earthrise.");
  if (change.has_shape() && (form == Form::file ? !change.has_model() && !was_file : change.has_model()))
    throw InputError("shape=\"file\" needs a model, and no other shape takes one.");

  const bool is_another = !before || (change.has_shape() && form != before->design.form);
  Thing thing = is_another ? Thing{{.form = form, .size = usual_size(form)}} : *before;
  shaping::take_plain_words(thing.design, change);
  take_lists(thing.design, change);
  if (change.has_speed()) thing.travel = {thing.travel.at(now), change.speed(), now};
  return std::make_shared<const Thing>(std::move(thing));
}

Coat coat_after(Coat before, const command::Entity& change) {
  if (!shaping::all_within(std::array{change.transparency(), change.gloss()}, 0, 1))
    throw InputError("transparency and gloss must be from 0 to 1.");
  if (change.has_colour()) before.colour = linear_of(change.colour());
  if (change.has_transparency()) before.opacity = static_cast<float>(1 - change.transparency());
  if (change.has_gloss()) before.gloss = static_cast<float>(change.gloss());
  return before;
}

std::shared_ptr<const Trail> trail_after(std::shared_ptr<const Trail> before, const command::Entity& change) {
  if (!change.has_trace()) return before;
  const command::Trace& words = change.trace();
  if (words.has_on() && !words.on()) return nullptr;
  Trail trail = before ? *before : Trail();
  if (words.on()) trail.points.clear();
  if (words.has_colour()) trail.colour = linear_of(words.colour());
  if (words.has_width()) trail.width = words.width();
  if (words.has_length()) trail.length = words.length();
  if (!shaping::all_within(std::array{trail.width, trail.length}, 1e-6, shaping::farthest))
    throw InputError("a trace's width and length must be from 1e-6 to 1e9.");
  return std::make_shared<const Trail>(std::move(trail));
}

std::shared_ptr<const Tracks> tracks_after(std::shared_ptr<const Tracks> before,
                                           const command::Entity& change) {
  if (!change.has_tracks() && (before || change.model() != "rover")) return before;
  const command::Tracks& words = change.tracks();
  Tracks tracks = before ? *before : Tracks();
  if (words.has_on()) tracks.is_on = words.on(), tracks.points.clear();
  if (words.has_gauge()) tracks.gauge = words.gauge();
  if (words.has_width()) tracks.width = words.width();
  if (words.has_length()) tracks.length = words.length();
  if (!shaping::all_within(std::array{tracks.gauge, tracks.width, tracks.length}, 0, 1e4))
    throw InputError("the gauge, width and length of tracks must be from 0 to 10,000.");
  return std::make_shared<const Tracks>(std::move(tracks));
}

std::shared_ptr<const Tracks> extended(std::shared_ptr<const Tracks> tracks, std::span<const glm::dvec3> more,
                                       bool is_clamped) {
  const bool goes_on = !tracks->points.empty() && tracks->is_clamped == is_clamped;
  if (!tracks->is_on || more.empty() ||
      (goes_on && more.size() == 1 && glm::distance(tracks->points.back(), more[0]) < Tracks::stride))
    return tracks;
  Tracks longer = *tracks;
  if (!goes_on) longer.points.clear();
  longer.is_clamped = is_clamped;
  longer.points.insert(longer.points.end(), more.begin(), more.end());
  std::vector<glm::dvec3>& points = longer.points;
  auto first = points.end() - 1;
  for (double kept = 0; first != points.begin() && kept < longer.length; --first)
    kept += glm::distance(first[0], first[-1]);
  for (auto each = points.begin(); each != first; ++each) longer.forgotten += glm::distance(each[0], each[1]);
  points.erase(points.begin(), first);
  return std::make_shared<const Tracks>(std::move(longer));
}

model::Box bounds_of(const model::Design& design, const model::Box& of_file) {
  using model::Form;
  const glm::dvec3& size = design.size;
  if (design.points) {
    model::Box box{design.points->front(), design.points->front()};
    for (const glm::dvec3 point : *design.points) box = {glm::min(box.min, point), glm::max(box.max, point)};
    return box;
  }
  switch (design.form) {
    case Form::file:
      return {of_file.min * size, of_file.max * size};
    case Form::arrow:
    case Form::flow:
      return {{0, -size.y, -size.y}, {size.x, size.y, size.y}};
    case Form::axes:
      return {glm::dvec3(0), glm::dvec3(size.x)};
    case Form::label:
      return {glm::dvec3(-size.z), glm::dvec3(size.z)};
    case Form::surface:
    case Form::mesh:
      return {};
    case Form::spring:
      return {glm::dvec3(size.x, size.y, size.y) / -2.0, glm::dvec3(size.x, size.y, size.y) / 2.0};
    default:
      return {size / -2.0, size / 2.0};
  }
}

std::shared_ptr<const Trail> extended(std::shared_ptr<const Trail> trail, const glm::dvec3& point) {
  constexpr size_t most_kept = 1000;
  if (!trail->points.empty() && glm::distance(trail->points.back(), point) < trail->length / (most_kept - 1))
    return trail;
  Trail longer = *trail;
  if (longer.points.size() >= most_kept) longer.points.erase(longer.points.begin());
  longer.points.push_back(point);
  return std::make_shared<const Trail>(std::move(longer));
}

}  // namespace earthrise::world
