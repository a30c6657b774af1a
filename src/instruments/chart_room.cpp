#include "instruments/chart_room.h"

#include "core/error.h"
#include "core/futures.h"

namespace earthrise::instruments {

std::shared_ptr<const Chart> ChartRoom::chart_for(const ChartOrder& order, const std::string& place,
                                                  bool wait) {
  Errand& errand = errands_[{order.words->name(), place}];
  errand.idle_frames = 0;
  if (may_take(errand.coming, wait)) errand.shown = errand.coming.get();
  const bool is_alike = errand.asked && errand.asked->pixels == order.pixels &&
                        errand.asked->words->SerializeAsString() == order.words->SerializeAsString();
  const bool is_same = is_alike && errand.asked->world == order.world && errand.asked->time == order.time;
  // Only synthetic vision changes as fast as the attitude does.
  const bool may_rest = is_alike && !wait && order.words->type() != Overlay::TYPE_SYNTHETIC_VISION &&
                        WallClock::now() - errand.asked_at < std::chrono::milliseconds(100);
  if (!errand.coming.valid() && !is_same && !may_rest) {
    errand.asked = order;
    errand.asked_at = WallClock::now();
    errand.coming = worker_.add([this, order] { return make(order); });
    if (wait) errand.shown = errand.coming.get();
  }
  return errand.shown && errand.shown->order.words->type() == order.words->type() ? errand.shown : nullptr;
}

void ChartRoom::end_frame() {
  std::erase_if(errands_, [](auto& entry) { return entry.second.idle_frames > 8; });
  for (auto& [key, errand] : errands_) ++errand.idle_frames;
}

std::shared_ptr<const Chart> ChartRoom::make(const ChartOrder& order) {
  constexpr size_t most_grounds = 4;
  if (grounds_.size() >= most_grounds && !grounds_.contains(order.carrier)) grounds_.erase(grounds_.begin());
  const Overlay::Type type = order.words->type();
  try {
    if (type == Overlay::TYPE_LIDAR)
      return std::make_shared<const Chart>(order, lidar_picture(order, rays_ ? *rays_ : rays_.emplace(log_)));
    const auto draw = type == Overlay::TYPE_RADAR ? radar_picture
                      : type == Overlay::TYPE_MAP ? terrain_map
                                                  : synthetic_view;
    return std::make_shared<const Chart>(order, draw(order, grounds_[order.carrier]));
  } catch (const InputError& error) {
    log_.warn_once("chart " + order.words->name(), error.what());
    return nullptr;
  }
}

}  // namespace earthrise::instruments
