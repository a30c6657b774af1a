// Tick by tick, it keeps for each cell and leg all rovers that no other beats in every reserve. To arrive
// earlier is no advantage in itself, since waiting has a cost. Those that could not end by a deadline are
// dropped, and the deadline is put off until one does.
#include "analysis/route_search.h"

#include <algorithm>
#include <deque>
#include <map>
#include <queue>
#include <utility>

#include "core/error.h"
#include "core/stopped.h"

namespace earthrise::analysis {
namespace {
namespace routing {

template <class Visit>
void for_each_neighbour(const RouteProblem& problem, int cell, const Visit& visit) {
  const glm::ivec2 from(cell % problem.size.x, cell / problem.size.x);
  for (int y = std::max(from.y - 1, 0); y <= std::min(from.y + 1, problem.size.y - 1); ++y) {
    for (int x = std::max(from.x - 1, 0); x <= std::min(from.x + 1, problem.size.x - 1); ++x) {
      const int next = y * problem.size.x + x;
      if (next != cell && problem.open[next] != 0)
        visit(next, problem.move_ticks[y == from.y ? 0 : (x == from.x ? 1 : 2)]);
    }
  }
}

struct Rover {
  Reserves left;
  int cell = 0;
  /// The stop that it has yet to dwell at.
  int leg = 0;
  /// Ticks, by which the shorter of equal routes wins.
  int driven = 0;
  /// Its last action that is in the log, and the start of a later one; each -1 for none.
  int logged = -1;
  int started = -1;
  bool has_dwelt = false;
  /// The next rover in the same cell and leg; or `beaten`.
  int next = -1;
};

constexpr int beaten = -2;

bool is_no_worse(const Rover& one, const Rover& other) {
  if (one.left.charge < other.left.charge || one.left.dark > other.left.dark ||
      one.left.silent > other.left.silent)
    return false;
  return one.driven <= other.driven || one.left.charge > other.left.charge ||
         one.left.dark < other.left.dark || one.left.silent < other.left.silent;
}

class Search {
 public:
  Search(const RouteProblem& problem, size_t memory, const std::atomic<bool>& stop)
      : problem_(problem),
        legs_(static_cast<int>(problem.stops.size())),
        memory_(memory),
        stop_(stop),
        to_end_(legs_ + 1),
        firsts_(problem.open.size() * (legs_ + 1), -1) {
    to_end_.back().assign(problem.open.size(), 0);
    for (int leg = legs_; leg-- > 0;) {
      const RouteProblem::Stop& at = problem.stops[leg];
      to_end_[leg] = ticks_to(problem, at.cell);
      for (int& ticks : to_end_[leg])
        ticks = static_cast<int>(std::min<int64_t>(int64_t{ticks} + at.dwell + to_end_[leg + 1][at.cell],
                                                   RouteProblem::unlimited));
    }
  }

  [[nodiscard]] int least_ticks() const { return to_end_[0][problem_.stops[0].cell]; }
  /// Whether the last run dropped any rover for its deadline.
  [[nodiscard]] bool was_pressed() const { return was_pressed_; }

  std::optional<std::vector<Action>> run(int deadline) {
    deadline_ = deadline;
    was_pressed_ = false;
    log_.clear();
    coming_.clear();
    send({.left = {problem_.charge}, .cell = problem_.stops[0].cell}, 0, problem_.stops[0].cell, 0);
    while (!coming_.empty()) {
      if (stop_) throw Stopped();
      const int tick = coming_.begin()->first;
      std::vector<Rover> rovers = std::move(coming_.extract(coming_.begin()).mapped());
      keep_best(rovers);
      if (log_.size() * sizeof(Entry) + 4 * rovers.capacity() * sizeof(Rover) > memory_)
        throw InputError(
            "the search needs more memory. Give a coarser --resolution, a shorter period, or more --memory.");
      const Rover* winner = nullptr;
      for (Rover& rover : rovers) {
        if (rover.started >= 0) {
          log_.push_back({{rover.started, tick, rover.cell, rover.has_dwelt}, rover.logged});
          rover.logged = static_cast<int>(log_.size()) - 1;
          rover.started = -1;
        }
        if (rover.leg == legs_ && (winner == nullptr || rover.left.charge > winner->left.charge))
          winner = &rover;
      }
      if (winner != nullptr) return actions_of(*winner);
      for (const Rover& rover : rovers) go_on(rover, tick);
    }
    return {};
  }

 private:
  struct Entry {
    Action action;
    int before;
  };

  /// Of equals, the later wins, which is the one that moved first and then waited.
  void keep_best(std::vector<Rover>& rovers) {
    const auto first_of = [&](const Rover& rover) -> int& {
      return firsts_[rover.leg * problem_.open.size() + rover.cell];
    };
    for (int n = static_cast<int>(rovers.size()); n-- > 0;) {
      Rover& rover = rovers[n];
      int* link = &first_of(rover);
      while (*link >= 0 && !is_no_worse(rovers[*link], rover)) {
        Rover& other = rovers[*link];
        if (is_no_worse(rover, other)) {
          *link = std::exchange(other.next, beaten);
        } else {
          link = &other.next;
        }
      }
      rover.next = *link >= 0 ? beaten : -1;
      if (*link < 0) *link = n;
    }
    std::erase_if(rovers, [](const Rover& rover) { return rover.next == beaten; });
    for (const Rover& rover : rovers) first_of(rover) = -1;
  }

  void go_on(const Rover& rover, int tick) {
    Rover acting = rover;
    acting.started = tick;
    acting.has_dwelt = false;
    for_each_neighbour(problem_, rover.cell, [&](int next, int ticks) { send(acting, tick, next, ticks); });
    if (const RouteProblem::Stop& at = problem_.stops[rover.leg]; at.cell == rover.cell) {
      acting.has_dwelt = true;
      ++acting.leg;
      send(acting, tick, rover.cell, at.dwell);
    }
    send(rover, tick, rover.cell, 1);
  }

  void send(Rover rover, int tick, int cell, int ticks) {
    while (rover.leg < legs_ && problem_.stops[rover.leg].cell == cell &&
           problem_.stops[rover.leg].dwell == 0)
      ++rover.leg;
    if (int64_t{tick} + ticks + to_end_[rover.leg][cell] > deadline_) {
      was_pressed_ = true;
      return;
    }
    const bool is_driving = cell != rover.cell;
    for (int n = 0; n < ticks; ++n) {
      if (!rover.left.spend_tick(problem_, problem_.sky_between(rover.cell, cell, tick + n), is_driving))
        return;
    }
    rover.driven += is_driving ? ticks : 0;
    rover.cell = cell;
    coming_[tick + ticks].push_back(rover);
  }

  [[nodiscard]] std::vector<Action> actions_of(const Rover& rover) const {
    std::vector<Action> actions;
    for (int entry = rover.logged; entry >= 0; entry = log_[entry].before)
      actions.push_back(log_[entry].action);
    std::ranges::reverse(actions);
    return actions;
  }

  const RouteProblem& problem_;
  int legs_;
  size_t memory_;
  const std::atomic<bool>& stop_;
  /// For each leg and cell, the fewest ticks to the end.
  std::vector<std::vector<int>> to_end_;
  std::vector<int> firsts_;
  int deadline_ = 0;
  bool was_pressed_ = false;
  std::deque<Entry> log_;
  std::map<int, std::vector<Rover>> coming_;
};

}  // namespace routing
}  // namespace

uint8_t RouteProblem::sky_between(int from, int to, int tick) const {
  if (skies.empty()) return full_sun | contact;
  const uint8_t* now = &skies[tick / ticks_in_step * open.size()];
  return std::min(now[from] & full_sun, now[to] & full_sun) | (now[from] & now[to] & contact);
}

bool Reserves::spend_tick(const RouteProblem& problem, uint8_t sky, bool is_driving) {
  const int sun = sky & RouteProblem::full_sun;
  charge = std::min(
      charge + problem.solar * sun / RouteProblem::full_sun - (is_driving ? problem.driving : problem.idle),
      problem.capacity);
  dark = 2 * sun < RouteProblem::full_sun && problem.most_dark != RouteProblem::unlimited ? dark + 1 : 0;
  silent =
      (sky & RouteProblem::contact) == 0 && problem.most_silent != RouteProblem::unlimited ? silent + 1 : 0;
  return charge >= problem.reserve && dark <= problem.most_dark && silent <= problem.most_silent;
}

std::vector<int> ticks_to(const RouteProblem& problem, int goal) {
  std::vector<int> ticks(problem.open.size(), RouteProblem::unlimited);
  std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> nearest;
  if (problem.open[goal] != 0) nearest.emplace(ticks[goal] = 0, goal);
  while (!nearest.empty()) {
    const std::pair<int, int> reached = nearest.top();
    nearest.pop();
    if (reached.first > ticks[reached.second]) continue;
    routing::for_each_neighbour(problem, reached.second, [&](int next, int more) {
      if (int64_t{reached.first} + more < ticks[next])
        nearest.emplace(ticks[next] = reached.first + more, next);
    });
  }
  return ticks;
}

std::optional<std::vector<Action>> find_route(const RouteProblem& problem, size_t memory,
                                              const std::atomic<bool>& stop,
                                              const std::function<void(int)>& on_miss) {
  routing::Search search(problem, memory, stop);
  if (search.least_ticks() > problem.last_tick) return {};
  for (int64_t slack = 0;; slack = 3 * slack + 8) {
    const auto deadline =
        static_cast<int>(std::min<int64_t>(search.least_ticks() + slack, problem.last_tick));
    std::optional<std::vector<Action>> route = search.run(deadline);
    if (route || !search.was_pressed() || deadline == problem.last_tick) return route;
    if (on_miss && slack >= 100) on_miss(deadline);
  }
}

}  // namespace earthrise::analysis
