#include "world/model_library.h"

#include "command/schema.pb.h"
#include "command/units.h"
#include "core/error.h"
#include "core/text.h"
#include "model/placeholder.h"
#include "model/posture.h"

namespace earthrise::world {
namespace {

glm::dvec3 axis_named(std::string_view word, const std::string& text) {
  const std::string name = to_lower(trim(text));
  for (int i = 0; i < 3; ++i) {
    const std::string letter(1, static_cast<char>('x' + i));
    if (name == letter || name == '+' + letter) return glm::dmat3(1)[i];
    if (name == '-' + letter) return -glm::dmat3(1)[i];
  }
  throw InputError("{}={} is not an axis. Write x, y, z, -x, -y or -z.", word, quote(text));
}

LoadedModel measured(model::Model model, std::string problem = {}) {
  const double radius = model::radius_of(model);
  const double reach = std::max(radius, model::reach_of(model));
  const model::Box bounds = model.meshes.empty() ? model::Box() : model::bounds_of(model);
  return {std::make_shared<const model::Model>(std::move(model)),
          radius,
          reach,
          !problem.empty(),
          bounds,
          std::move(problem)};
}

}  // namespace

const std::shared_ptr<const model::Model>& no_model() {
  static const auto empty = std::make_shared<const model::Model>();
  return empty;
}

ModelChoice ModelChoice::after(const command::Entity& change) const {
  ModelChoice choice = *this;
  model::Overrides& words = choice.overrides;
  if (change.has_model()) choice.name = change.model();
  if (change.has_shape()) words.keeps_axes = change.shape() == command::SHAPE_FILE;
  if (change.has_shape() && !words.keeps_axes) choice.name = "none";
  if (change.has_forward()) words.forward = axis_named("forward", change.forward());
  if (change.has_up()) words.up = axis_named("up", change.up());
  if (change.has_unit()) words.unit = metres_per(change.unit());
  if (change.has_scale()) words.scale = change.scale();
  if (words.forward && words.up && glm::dot(*words.forward, *words.up) != 0)
    throw InputError("forward and up lie along one axis. Change one of them.");
  return choice;
}

ModelLibrary::ModelLibrary(Log& log) : log_(log) {
  std::promise<LoadedModel> nothing;
  nothing.set_value({no_model()});
  nothing_ = nothing.get_future();
}

ModelLibrary::ModelLibrary(ModelLibrary& other, Log& log) : ModelLibrary(log) {
  const std::scoped_lock lock(other.mutex_);
  models_ = other.models_;
}

std::shared_future<LoadedModel> ModelLibrary::request(const ModelChoice& choice) {
  if (choice.name == "none") return nothing_;
  const std::scoped_lock lock(mutex_);
  auto& variants = models_[choice.name];
  for (const auto& [overrides, loaded] : variants) {
    if (overrides == choice.overrides) return loaded;
  }
  return variants.emplace_back(choice.overrides, workers_.add([this, choice] { return load(choice); }))
      .second;
}

LoadedModel ModelLibrary::load(const ModelChoice& choice) {
  std::string problem;
  try {
    model::Model model = model::load_model(choice.name, choice.overrides, textures_);
    for (const std::string& warning : model.warnings) log_.warn(fmt::format("{}: {}", choice.name, warning));
    return measured(std::move(model));
  } catch (const InputError& error) {
    problem = error.what();
  } catch (const std::exception& error) {
    problem = fmt::format("{}: it cannot be read ({}).", choice.name, error.what());
  }
  log_.warn(fmt::format("{} A magenta placeholder is drawn instead.", problem));
  return measured(model::make_placeholder(), std::move(problem));
}

}  // namespace earthrise::world
