#include "analysis/route_search.h"

#include <random>
#include <set>

#include "support/files.h"

namespace earthrise::analysis {
namespace {
namespace routes {

/// Cell, leg, charge, ticks in the dark and ticks of silence.
using State = std::array<int64_t, 5>;

/// The rules of RouteProblem, written anew. Absent if a limit is broken.
std::optional<State> after(const RouteProblem& it, State state, int tick, int ticks, int to) {
  auto& [cell, leg, charge, dark, silent] = state;
  for (int now = tick; now < tick + ticks; ++now) {
    if (now >= it.last_tick) return {};
    const size_t step = now / it.ticks_in_step * it.open.size();
    const int sun = std::min(it.skies[step + cell] % 128, it.skies[step + to] % 128);
    charge = std::min(it.capacity, charge + it.solar * sun / 127 - (cell == to ? it.idle : it.driving));
    dark = sun < 64 ? dark + 1 : 0;
    silent = it.skies[step + cell] < 128 || it.skies[step + to] < 128 ? silent + 1 : 0;
    if (charge < it.reserve || dark > it.most_dark || silent > it.most_silent) return {};
  }
  cell = to;
  return state;
}

/// Absent unless it is an open neighbour.
std::optional<int> ticks_of_move(const RouteProblem& it, int64_t from, int to) {
  const glm::ivec2 apart =
      glm::abs(glm::ivec2(from % it.size.x, from / it.size.x) - glm::ivec2(to % it.size.x, to / it.size.x));
  if (std::max(apart.x, apart.y) != 1 || it.open[to] == 0) return {};
  return it.move_ticks[apart.x + 2 * apart.y - 1];
}

/// The soonest end and the most charge then, from every state that can be reached.
std::optional<std::pair<int, int64_t>> exhaustive_best(const RouteProblem& it) {
  std::vector<std::set<State>> states(it.last_tick + 1);
  states[0].insert({it.stops[0].cell, 0, it.charge, 0, 0});
  for (int tick = 0; tick <= it.last_tick; ++tick) {
    std::optional<int64_t> best;
    // A dwell of no time adds a state that sorts later, and so is met in this same loop.
    for (const State& state : states[tick]) {
      const auto go = [&](int ticks, int to, int legs) {
        std::optional<State> next = after(it, state, tick, ticks, to);
        if (next) (*next)[1] += legs, states[tick + ticks].insert(*next);
      };
      if (state[1] == std::ssize(it.stops)) {
        best = std::max(best.value_or(0), state[2]);
        continue;
      }
      go(1, static_cast<int>(state[0]), 0);
      if (const RouteProblem::Stop& stop = it.stops[state[1]]; stop.cell == state[0])
        go(stop.dwell, stop.cell, 1);
      for (int to = 0; to < std::ssize(it.open); ++to) {
        if (const std::optional<int> ticks = ticks_of_move(it, state[0], to)) go(*ticks, to, 0);
      }
    }
    if (best) return std::pair(tick, *best);
  }
  return {};
}

/// The same pair for one route; absent if it breaks a rule.
std::optional<std::pair<int, int64_t>> replayed(const RouteProblem& it, const std::vector<Action>& route) {
  std::optional<State> state = State{it.stops[0].cell, 0, it.charge, 0, 0};
  size_t leg = 0;
  int tick = 0;
  const auto pass_stops = [&](int cell) {
    while (leg < it.stops.size() && it.stops[leg].cell == cell && it.stops[leg].dwell == 0) ++leg;
  };
  pass_stops(it.stops[0].cell);
  for (const Action& action : route) {
    const auto from = static_cast<int>(state->at(0));
    const int ticks = action.end - action.start;
    const bool is_allowed =
        action.is_dwell ? action.cell == from && it.stops.at(leg).cell == from && it.stops[leg].dwell == ticks
                        : ticks_of_move(it, from, action.cell) == ticks;
    if (!is_allowed || action.start < tick) return {};
    state = after(it, *state, tick, action.start - tick, from);
    if (state) state = after(it, *state, action.start, ticks, action.cell);
    if (!state) return {};
    tick = action.end;
    leg += action.is_dwell ? 1 : 0;
    pass_stops(action.cell);
  }
  return leg == it.stops.size() ? std::optional(std::pair(tick, state->at(2))) : std::nullopt;
}

RouteProblem problem_of(uint32_t seed) {
  std::mt19937 dice(seed);
  const auto below = [&](int end) { return static_cast<int>(dice() % end); };
  RouteProblem it{.size = {5, 4},
                  .move_ticks = {2, 2 + below(2), 3 + below(2)},
                  .ticks_in_step = 3 + below(6),
                  .last_tick = 50,
                  .capacity = 14,
                  .charge = 4 + below(10),
                  .reserve = below(3),
                  .solar = 2 + below(4),
                  .driving = 2 + below(4),
                  .idle = below(2)};
  for (int cell = 0; cell < 20; ++cell) it.open.push_back(below(6) > 0 ? 1 : 0);
  for (int n = 0; n < 20 * 17; ++n)
    it.skies.push_back(std::array<uint8_t, 5>{0, 50, 90, 127, 127}.at(below(5)) | (below(5) > 0 ? 128 : 0));
  for (int n = 0; n < 3; ++n)
    it.open[it.stops.emplace_back(RouteProblem::Stop{below(20), 3 * below(2)}).cell] = 1;
  if (below(2) == 0) it.most_dark = 2 + below(6);
  if (below(2) == 0) it.most_silent = 2 + below(6);
  return it;
}

TEST(RouteSearch, EqualsTheExhaustiveOptimumAndBreaksNoRule) {
  const std::atomic<bool> stop = false;
  int found = 0;
  int waited = 0;
  for (uint32_t seed = 0; seed < 200; ++seed) {
    const RouteProblem problem = problem_of(seed);
    const std::optional<std::vector<Action>> route = find_route(problem, size_t{1} << 28, stop);
    const auto best = exhaustive_best(problem);
    ASSERT_EQ(route.has_value(), best.has_value()) << "seed " << seed;
    if (!route) continue;
    ASSERT_EQ(replayed(problem, *route), best) << "seed " << seed;
    ++found;
    waited += std::ranges::adjacent_find(
                  *route, [](const Action& a, const Action& b) { return a.end < b.start; }) != route->end()
                  ? 1
                  : 0;
  }
  EXPECT_GT(waited, 40);
  EXPECT_LT(found, 185);
}

TEST(RouteSearch, KeepsToItsMemory) {
  const RouteProblem problem{
      .size = {50, 1}, .open = std::vector<uint8_t>(50, 1), .stops = {{0}, {49}}, .last_tick = 1000};
  const std::atomic<bool> stop = false;
  EXPECT_THAT(testing::input_error_of([&] { std::ignore = find_route(problem, 500, stop); }),
              ::testing::HasSubstr("--memory"));
}

}  // namespace routes
}  // namespace
}  // namespace earthrise::analysis
