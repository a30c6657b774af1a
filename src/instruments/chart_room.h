#pragma once

#include <map>

#include "core/work_queue.h"
#include "instruments/ground/charts.h"

namespace earthrise::instruments {

/// Has a worker make instruments' charts, and keeps the last of each. For one thread.
class ChartRoom {
 public:
  /// `log` must outlive this.
  explicit ChartRoom(Log& log) : log_(log) {}

  /// With `wait` it is the chart of that order; otherwise the latest at hand. Null if there is none. `place`
  /// tells apart the places where one instrument is shown.
  [[nodiscard]] std::shared_ptr<const Chart> chart_for(const ChartOrder& order, const std::string& place,
                                                       bool wait);
  /// Forgets those that were not asked for in the last few.
  void end_frame();

 private:
  struct Errand {
    std::optional<ChartOrder> asked;
    WallClock::time_point asked_at;
    std::future<std::shared_ptr<const Chart>> coming;
    std::shared_ptr<const Chart> shown;
    int idle_frames = 0;
  };

  [[nodiscard]] std::shared_ptr<const Chart> make(const ChartOrder& order);

  Log& log_;
  std::map<std::pair<std::string, std::string>, Errand> errands_;
  /// The worker's. There is a ground for each carrier.
  std::map<uint32_t, NearbyGround> grounds_;
  std::optional<query::Rays> rays_;
  WorkQueue worker_{1};
};

}  // namespace earthrise::instruments
