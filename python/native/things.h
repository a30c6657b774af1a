#pragma once

#include "earthrise.h"
#include "stage.h"

namespace earthrise::python {

/// Gives a stage's entities the ids that client/earthrise.h would. Each function throws InputError.
class Things {
 public:
  explicit Things(Stage& stage) : stage_(stage) {}

  /// The same for as long as the entity is there, or is yet to be made.
  [[nodiscard]] int id_for(const std::string& name);
  [[nodiscard]] const std::string& name_of(int id) const;
  /// ER_SCENERY if it has none.
  [[nodiscard]] int id_of(const world::Entity& entity) const;
  void remove(int id);

  /// Each thing has an equal share of the numbers.
  void set(command::Aspect aspect, std::span<const int> ids, std::span<const double> numbers);
  /// Latitude, longitude, height above sea level, heading, pitch and roll.
  void place(int id, std::span<const double, 6> place);

 private:
  [[nodiscard]] const world::Entity& entity_of(int id) const;
  /// Batches find entities by their index, so it gives one to an entity that has none.
  [[nodiscard]] int index_of(int id);

  Stage& stage_;
  std::unordered_map<std::string, int> ids_;
  std::unordered_map<int, std::string> names_;
  int next_id_ = 0;
  int next_index_ = 0;
};

// The questions of client/earthrise.h, which leave off once `stop` is set.
void cast(const query::Scene& scene, const Things& things, std::span<const er_ray> rays, er_hit* hits,
          const std::atomic<bool>& stop);
void heights(const query::Scene& scene, std::span<const double> lats, const double* lons, double* heights,
             const std::atomic<bool>& stop);
void sights(const query::Scene& scene, std::span<const double> lines, double* ranges,
            const std::atomic<bool>& stop);

}  // namespace earthrise::python
