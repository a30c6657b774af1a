#include "model/forms/forms.h"

#include <algorithm>
#include <list>
#include <map>
#include <mutex>

#include "media/lettering.h"
#include "model/forms/sheets.h"
#include "model/forms/solids.h"
#include "model/forms/sweeps.h"

namespace earthrise::model {
namespace forms {
namespace {

/// Metres. A size of 0 becomes this, so that every stretch can be undone.
constexpr double least_size = 1e-7;
constexpr size_t most_stocked = 1024;
constexpr size_t most_stocked_bytes = size_t{96} << 20;

/// All that decides a unit model.
struct Pattern {
  Form form;
  std::array<double, 3> numbers{};
  std::string text;

  auto operator<=>(const Pattern&) const = default;
};

/// The nearest of some numbers that are so many to each doubling.
double rounded(double proportion, double least, double most, double steps) {
  return std::max(std::exp2(std::round(std::log2(std::clamp(proportion, least, most)) * steps) / steps),
                  least);
}

/// A unit model, and the stretch that gives it a design's size.
std::pair<Pattern, glm::dvec3> pattern_of(const Design& design) {
  const glm::dvec3 size = glm::max(design.size, least_size);
  const Form form = design.form;
  switch (form) {
    case Form::cylinder:
      return {{form, {design.marked ? 1.0 : 0.0}}, size};
    case Form::cone:
    case Form::pipe:
      return {{form, {design.ratio.value_or(form == Form::pipe ? 0.8 : 0)}}, size};
    case Form::beam: {
      const double length = rounded(size.x / size.y + 1, 1, 1e4, 128);
      return {{form, {length}}, {(size.x + size.y) / length, size.y, size.z}};
    }
    case Form::spring: {
      const double wire = rounded(size.z / size.y, 0.002, 0.45, 16);
      const double length = rounded(size.x / size.y, 2 * wire, 1e4, 6);
      return {{form, {length, wire, design.windings}}, {size.x / length, size.y, size.y}};
    }
    case Form::gearwheel:
      return {{form, {static_cast<double>(design.teeth)}}, {size.x, size.y, size.y}};
    case Form::arrow:
    case Form::axes: {
      // One that is too short for its head gets thinner, so that it dwindles to nothing.
      const double width = std::max(std::min(size.y, size.x / 3), least_size);
      const double length = rounded(size.x / width, 3, 1e4, 8);
      return {{form, {length}}, {size.x / length, glm::dvec2(form == Form::axes ? size.x / length : width)}};
    }
    case Form::label:
      return {{form, {}, design.text}, glm::dvec3(size.z)};
    case Form::flow:
      return {{form}, {size.x, size.y, size.y}};
    default:
      return {{form}, size};
  }
}

Model flow_tube(std::span<const Knot> path, int sides) {
  Mesh mesh;
  add_tube(mesh, path, sides);
  return model_of(std::move(mesh),
                  {.colour = {1, 1, 1, 0.22}, .opacity = Opacity::blended, .is_glass = true});
}

/// It lies in the x-z plane and faces -y, as a billboard does. Its capitals are 1 tall.
Model label_of(media::Typeface& typeface, const std::string& text) {
  media::Lettering lettering = typeface.write(text);
  const glm::vec2 size = glm::vec2(lettering.image.width, lettering.image.height) / lettering.capital_height;
  Mesh mesh;
  for (const glm::vec2 uv : {glm::vec2(0, 1), {1, 1}, {0, 0}, {1, 0}})
    mesh.vertices.push_back({{(uv.x - 0.5F) * size.x, 0, (1 - uv.y) * size.y}, {0, -1, 0}, uv});
  stitch(mesh, 0, 2);
  Model model =
      model_of(std::move(mesh), {.texture = std::make_shared<media::Image>(std::move(lettering.image)),
                                 .shading = Shading::unlit,
                                 .opacity = Opacity::blended,
                                 .wrap_u = Wrap::clamp,
                                 .wrap_v = Wrap::clamp});
  for (Node& node : model.nodes) node.billboard = Billboard::point;
  if (model.meshes.empty()) model.materials.front().texture.reset();
  if (!typeface.problem().empty()) model.warnings.push_back(typeface.problem());
  return model;
}

Model unit_model(const Pattern& pattern, media::Typeface& typeface) {
  const auto [first, second, third] = pattern.numbers;
  switch (pattern.form) {
    case Form::box:
      return model_of(unit_box());
    case Form::sphere:
      return model_of(unit_sphere());
    case Form::cylinder:
      return model_of(unit_cylinder(first > 0));
    case Form::cone:
      return model_of(unit_cone(first));
    case Form::pipe:
      return model_of(unit_pipe(first));
    case Form::beam:
      return model_of(unit_beam(first));
    case Form::spring:
      return model_of(unit_spring(first, second, third));
    case Form::gearwheel:
      return model_of(unit_gearwheel(static_cast<int>(first)));
    case Form::arrow:
      return model_of(unit_arrow(first));
    case Form::axes:
      return model_of(unit_axes(first));
    case Form::label:
      return label_of(typeface, pattern.text);
    case Form::flow:
      return flow_tube(std::array{Knot{{0, 0, 0}, 0.5}, Knot{{1, 0, 0}, 0.5}}, round_sides);
    default:
      return model_of({});
  }
}

/// A model, and how far its vertices lie from the origin: along x, across x, and in all.
struct Measured {
  explicit Measured(Model made) : model(std::make_shared<const Model>(std::move(made))) {
    for (const Mesh& mesh : model->meshes) {
      bytes += mesh.vertices.size() * sizeof(Vertex) + mesh.indices.size() * sizeof(uint32_t);
      for (const Vertex& vertex : mesh.vertices) {
        const glm::dvec3 at = vertex.position;
        squares = glm::max(squares, at * at);
        across_squared = std::max(across_squared, at.y * at.y + at.z * at.z);
        whole_squared = std::max(whole_squared, glm::dot(at, at));
      }
    }
    if (const auto& texture = model->materials.front().texture) bytes += texture->rgba.size();
  }

  [[nodiscard]] Formed stretched(const glm::dvec3& stretch) const {
    const glm::dvec3 by = stretch * stretch;
    const double squared =
        std::min({glm::dot(squares, by), squares.x * by.x + across_squared * std::max(by.y, by.z),
                  whole_squared * std::max({by.x, by.y, by.z})});
    return {model, stretch, std::sqrt(squared)};
  }

  std::shared_ptr<const Model> model;
  size_t bytes = 0;
  glm::dvec3 squares{0};
  double across_squared = 0;
  double whole_squared = 0;
};

Model through_points(const Design& design) {
  if (design.form != Form::flow) return model_of(sheet_of(design), {.two_sided = true});
  std::vector<Knot> path(design.points->size());
  std::ranges::transform(*design.points, path.begin(), [&](const glm::vec3& point) {
    return Knot{point, static_cast<float>(design.size.y / 2)};
  });
  return flow_tube(path, path.size() > 20000 ? 4 : path.size() > 500 ? 12 : round_sides);
}

}  // namespace
}  // namespace forms

/// Lets go of what was asked for longest ago.
class FormShelf::Stock {
 public:
  Formed take(const forms::Pattern& pattern, const glm::dvec3& stretch) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = places_.find(pattern); found != places_.end()) {
      items_.splice(items_.begin(), items_, found->second);
    } else {
      items_.emplace_front(pattern, forms::unit_model(pattern, typeface_));
      places_.emplace(pattern, items_.begin());
      bytes_ += items_.front().second.bytes;
    }
    while (items_.size() > forms::most_stocked || (bytes_ > forms::most_stocked_bytes && items_.size() > 1)) {
      bytes_ -= items_.back().second.bytes;
      places_.erase(items_.back().first);
      items_.pop_back();
    }
    return items_.front().second.stretched(stretch);
  }

 private:
  using Items = std::list<std::pair<forms::Pattern, forms::Measured>>;

  std::mutex mutex_;
  media::Typeface typeface_;
  Items items_;
  std::map<forms::Pattern, Items::iterator> places_;
  size_t bytes_ = 0;
};

FormShelf::FormShelf() : stock_(std::make_unique<Stock>()) {}

FormShelf::~FormShelf() = default;

Formed FormShelf::make(const Design& design) {
  const bool has_points =
      design.form == Form::surface || design.form == Form::mesh || design.form == Form::flow;
  if (has_points && design.points && !design.points->empty()) {
    Model model = forms::through_points(design);
    model.is_fleeting = true;
    return forms::Measured(std::move(model)).stretched(glm::dvec3(1));
  }
  const auto [pattern, stretch] = forms::pattern_of(design);
  return stock_->take(pattern, stretch);
}

}  // namespace earthrise::model
