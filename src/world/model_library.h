#pragma once

#include <map>

#include "core/log.h"
#include "core/work_queue.h"
#include "model/load.h"
#include "model/texture_shelf.h"

namespace earthrise::command {
class Entity;
}

namespace earthrise::world {

/// All that decides which model an entity has.
struct ModelChoice {
  std::string name = "airliner";
  model::Overrides overrides;

  /// Throws InputError.
  [[nodiscard]] ModelChoice after(const command::Entity& change) const;
  bool operator==(const ModelChoice&) const = default;
};

struct LoadedModel {
  std::shared_ptr<const model::Model> model;
  /// As `radius_of` and `reach_of` give them.
  double radius = 0;
  double reach = 0;
  /// It stands for one that could not be read.
  bool is_placeholder = false;
  model::Box bounds;
  std::string problem;
};

/// One with nothing in it, which is shared.
[[nodiscard]] const std::shared_ptr<const model::Model>& no_model();

/// Loads each model once, on threads of its own. Safe from any thread.
class ModelLibrary {
 public:
  explicit ModelLibrary(Log& log);
  /// Starts with the other's models, which must outlive their loading.
  ModelLibrary(ModelLibrary& other, Log& log);

  /// What is wrong with the model is logged, once.
  [[nodiscard]] std::shared_future<LoadedModel> request(const ModelChoice& choice);

 private:
  [[nodiscard]] LoadedModel load(const ModelChoice& choice);

  Log& log_;
  model::TextureShelf textures_;
  std::shared_future<LoadedModel> nothing_;
  std::mutex mutex_;
  std::map<std::string, std::vector<std::pair<model::Overrides, std::shared_future<LoadedModel>>>> models_;
  WorkQueue workers_{std::max(std::thread::hardware_concurrency() / 2, 2U)};
};

}  // namespace earthrise::world
