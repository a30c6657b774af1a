#include "scene/modelica/mechanism.h"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <map>

#include "core/error.h"
#include "core/text.h"

namespace earthrise::scene::modelica {
namespace {

Result load_result(const std::filesystem::path& file, const Names& names, Log& log) {
  constexpr double longest = 1e9;
  std::ifstream stream(file, std::ios::binary);
  if (!stream)
    throw InputError("{}: cannot read it: {}. Check its name.", file.string(), std::strerror(errno));
  try {
    Result result = read_result(stream, names.list());
    if (!(result.times.back() - result.times.front() <= longest))
      throw InputError("it lasts for more than 30 years. Simulate a shorter time.");
    for (const std::string& warning : result.warnings)
      log.warn(fmt::format("{}: {}", file.string(), warning));
    return result;
  } catch (const InputError& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
}

/// Visits every sample, unless that would take more than a moment.
template <class Visit>
void survey(const Mechanism& it, const Figure& figure, const Visit& visit) {
  constexpr size_t most_visits = 500'000;
  const size_t last = it.varies(figure) ? it.result.times.size() - 1 : 0;
  const size_t visits = std::min(last, most_visits / it.figures.size());
  for (size_t n = 0; n <= visits; ++n) visit(only(n == 0 ? 0 : n * last / visits));
}

/// Leaves out the parts that cannot be placed, and gives plain looks to those that lack only their looks.
void drop_the_unknown(Mechanism& it, const std::filesystem::path& result, Log& log) {
  const auto is_missing = [&](size_t variable) { return !it.result.variables[variable].is_found; };
  std::vector<std::string> missing;
  for (size_t n = 0; n < it.result.variables.size(); ++n) {
    if (is_missing(n)) missing.push_back(it.visual.names.list()[n]);
  }
  if (missing.empty()) return;
  std::vector<std::string> dropped;
  std::vector<Part> kept;
  for (Part& part : it.visual.parts) {
    bool is_placed = true;
    for (size_t at = 0; at < slot::count; ++at) {
      if (!part.scalars.at(at).find(is_missing)) continue;
      is_placed = is_placed && at >= slot::extra;
      part.scalars.at(at) = {at >= slot::colour && at < slot::gloss ? 155.0 : 0.0};
    }
    if (is_placed) {
      kept.push_back(std::move(part));
    } else {
      dropped.push_back(part.name);
    }
  }
  it.visual.parts = std::move(kept);
  const std::string lack = fmt::format("{}: it lacks what {} names: {}.", result.string(),
                                       it.visual.file.filename().string(), some_of(missing));
  constexpr std::string_view cure =
      "Simulate that very model again, with -emit_protected and no variableFilter.";
  if (!dropped.empty() && std::ranges::all_of(it.visual.parts, &Part::is_of_world))
    throw InputError("{} It may be another model's result. {}", lack, cure);
  log.warn(dropped.empty() ? fmt::format("{} Some shapes look plain. {}", lack, cure)
                           : fmt::format("{} These are not drawn: {}. {}", lack, some_of(dropped), cure));
}

/// By type, for the shapes that name files. Those that cannot be read have none.
std::map<std::string, std::optional<Cad>> load_cads(const Visual& visual,
                                                    std::span<const std::filesystem::path> libraries,
                                                    Log& log) {
  std::map<std::string, std::optional<Cad>> cads;
  std::vector<const Part*> lost;
  for (const Part& part : visual.parts) {
    if (part.is_vector || shape_named(part.type) || !cads.try_emplace(part.type).second) continue;
    try {
      if (const auto file = find_cad(part.type, visual.file.parent_path(), libraries); !file.empty()) {
        cads[part.type] = measure_cad(file);
      } else if (part.type.find_first_of("./0123456789") != std::string::npos) {
        lost.push_back(&part);
      } else {
        log.warn(
            fmt::format("{}: {} is no type of shape, so a box is drawn.", part.named_at, quote(part.type)));
      }
    } catch (const InputError& error) {
      log.warn(fmt::format("{}: a box is drawn in place of {}", part.named_at, error.what()));
    }
  }
  if (lost.empty()) return cads;
  std::vector<std::string> names(lost.size());
  std::ranges::transform(lost, names.begin(),
                         [](const Part* part) { return part->type.substr(part->type.rfind('/') + 1); });
  log.warn(
      fmt::format("{}: boxes are drawn for CAD files that are missing: {}. Add the folder that holds "
                  "their library to MODELICAPATH, or copy them beside this file.",
                  lost[0]->named_at, some_of(names)));
  return cads;
}

void add_figures(Mechanism& it, const std::map<std::string, std::optional<Cad>>& cads) {
  std::map<std::string, int> uses;
  const auto add = [&](Figure figure) {
    for (const std::string stem = figure.name; uses[figure.name]++ > 0;)
      figure.name = fmt::format("{}#{}", stem, uses[stem]);
    it.figures.push_back(std::move(figure));
  };
  for (size_t n = 0; n < it.visual.parts.size(); ++n) {
    const Part& part = it.visual.parts[n];
    Figure figure{
        part.name, n,
        part.is_vector ? command::SHAPE_ARROW : shape_named(part.type).value_or(command::SHAPE_BOX)};
    if (const auto cad = cads.find(part.type); !part.is_vector && cad != cads.end() && cad->second) {
      figure.shape = command::SHAPE_FILE;
      figure.cad = *cad->second;
    }
    add(figure);
    figure.is_second_head = true;
    if (it.varies(figure, slot::two_headed) || part.scalars[slot::two_headed].at(it.result, 0) != 0)
      add(figure);
  }
}

/// The longest arrow of each quantity gets a share of the model's size, but positions stay true.
void scale_arrows(Mechanism& it) {
  constexpr int relative_position = 7;
  const auto is_arrow = [](const Figure& figure) { return figure.shape == command::SHAPE_ARROW; };
  const auto quantity_of = [&](const Figure& arrow) {
    const double quantity = it.visual.parts[arrow.part].scalars[slot::quantity].at(it.result, 0);
    return quantity >= 1 && quantity <= relative_position ? static_cast<int>(quantity) : 1;
  };
  if (std::ranges::none_of(it.figures, is_arrow)) return;
  // At one instant, since a model that travels far is no larger for it.
  double size = 0;
  std::optional<model::Box> box;
  for (const Figure& figure : it.figures) {
    const Stance stance = it.stance_at(figure, only(0));
    if (is_arrow(figure) || !stance.is_drawn()) continue;
    for (int axis = 0; axis < 3; ++axis) {
      if (!box) box = {stance.at, stance.at};
      box->min[axis] = std::min(box->min[axis], -reach_of(figure, stance, -glm::dmat3(1)[axis]));
      box->max[axis] = std::max(box->max[axis], reach_of(figure, stance, glm::dmat3(1)[axis]));
    }
    size = glm::distance(box->min, box->max);
  }
  if (size == 0) size = 1;
  std::map<int, double> greatest;
  for (const Figure& figure : it.figures) {
    if (!is_arrow(figure)) continue;
    double& most = greatest[quantity_of(figure)];
    survey(it, figure, [&](const Blend& blend) {
      const double length =
          glm::length(fields_at(it.visual.parts[figure.part], it.result, blend).three(slot::length_dir));
      if (std::isfinite(length)) most = std::max(most, length);
    });
  }
  for (Figure& figure : it.figures) {
    if (!is_arrow(figure)) continue;
    const int quantity = quantity_of(figure);
    // Less than this is the solver's noise.
    if (quantity != relative_position) figure.scale = size / 3 / std::max(greatest[quantity], 1e-6);
    figure.shaft = size / 80;
  }
}

glm::dvec3 up_of(const Mechanism& it) {
  for (const Part& part : it.visual.parts) {
    if (!part.name.ends_with(".gravityArrowLine")) continue;
    const Fields fields = fields_at(part, it.result, only(0));
    const glm::dvec3 up = -(fields.world_from_object * fields.three(slot::length_dir));
    if (std::abs(up.z) > std::abs(up.y) + 1e-9) return {0, 0, std::copysign(1.0, up.z)};
    if (up.y < -1e-9) return {0, -1, 0};
  }
  return {0, 1, 0};
}

void warn_of_lost(const Mechanism& it, const std::filesystem::path& result, Log& log) {
  std::vector<std::string> names;
  size_t first = it.result.times.size();
  for (const Figure& figure : it.figures) {
    survey(it, figure, [&](const Blend& blend) {
      if (!it.stance_at(figure, blend).is_lost) return;
      if (names.empty() || names.back() != figure.name) names.push_back(figure.name);
      first = std::min(first, blend.before);
    });
  }
  if (names.empty()) return;
  log.warn(
      fmt::format("{}: at {:g} s its numbers are not finite, or are huge, so these vanish: {}. See if the "
                  "simulation diverged.",
                  result.string(), it.result.times[first], some_of(names)));
}

}  // namespace

bool Mechanism::varies(const Figure& figure, size_t first, size_t end) const {
  const std::function changes = [&](size_t variable) {
    return result.variables[variable].series.has_value();
  };
  return std::ranges::any_of(std::span(visual.parts[figure.part].scalars).subspan(first, end - first),
                             [&](const Expression& scalar) { return scalar.find(changes).has_value(); });
}

Reach Mechanism::reach(const std::function<bool(const Figure&)>& counts) const {
  return [this, counts](std::span<const glm::dvec3> directions) {
    std::vector<double> far(directions.size(), -HUGE_VAL);
    for (const Figure& figure : figures) {
      if (counts && !counts(figure)) continue;
      survey(*this, figure, [&](const Blend& blend) {
        const Stance stance = stance_at(figure, blend);
        for (size_t n = 0; stance.is_drawn() && n < far.size(); ++n)
          far[n] = std::max(far[n], reach_of(figure, stance, directions[n]));
      });
    }
    return far;
  };
}

Mechanism assemble(Visual visual, const std::filesystem::path& result,
                   std::span<const std::filesystem::path> libraries, Log& log) {
  Mechanism it{std::move(visual)};
  it.result = load_result(result, it.visual.names, log);
  drop_the_unknown(it, result, log);
  add_figures(it, load_cads(it.visual, libraries, log));
  scale_arrows(it);
  warn_of_lost(it, result, log);
  it.up = up_of(it);
  const std::optional<model::Box> bounds = box_around(it.reach());
  if (!bounds) {
    throw InputError("{}: it has nothing to draw. Set enableAnimation=true in the model's world.",
                     it.visual.file.string());
  }
  it.bounds = *bounds;
  const auto is_own = [&](const Figure& figure) { return !it.visual.parts[figure.part].is_of_world(); };
  it.subject = box_around(it.reach(is_own)).value_or(*bounds);
  return it;
}

}  // namespace earthrise::scene::modelica
