#pragma once

#include "link/cigi/entities.h"
#include "world/views.h"

namespace earthrise::link::cigi {

/// Views, the time, the weather and the sea.
class Surroundings {
 public:
  Surroundings(const command::Connect& connect, const Entities& entities)
      : datum_(connect.datum()), entities_(entities) {}

  void take(const ViewControl& control, Desk& desk);
  void take(const ViewDefinition& definition, Desk& desk);
  void take(const CelestialSphere& sphere, Desk& desk);
  void take(const Atmosphere& air, Desk& desk);
  void take(const Weather& weather, Desk& desk);
  void take(const MaritimeSurface& surface, Desk& desk);
  void take(const Wave& wave, Desk& desk);
  /// Puts back what the host has changed.
  void reset(Desk& desk);

 private:
  void change_view(const command::View& change, bool is_group, Desk& desk);
  /// `subject` is what the change gives whole, such as one layer.
  void change_weather(const std::string& subject, const command::Weather& change, Desk& desk);
  [[nodiscard]] double over_sea_level(double height, const Desk& desk) const;

  command::Datum datum_;
  const Entities& entities_;
  std::optional<Utc> last_time_;
  /// By subject, serialised.
  std::map<std::string, std::string> last_weather_;

  /// As the host found them. Views are by whether they are groups, and by number.
  std::map<std::pair<bool, int>, std::optional<command::View>> first_views_;
  std::optional<world::Calendar> first_calendar_;
  std::optional<command::Weather> first_weather_;
};

}  // namespace earthrise::link::cigi
