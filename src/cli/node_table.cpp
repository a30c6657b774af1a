#include "cli/node_table.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "core/text.h"

namespace earthrise::cli {

void NodeTable::erase() {
  if (lines_shown_ > 0)
    std::cout << fmt::format("\x1b[{}F\x1b[J", std::exchange(lines_shown_, 0)) << std::flush;
}

void NodeTable::show(const std::vector<Row>& rows, bool is_last) {
  const bool is_terminal = isatty(STDOUT_FILENO) == 1;
  due_ = WallClock::now() + std::chrono::milliseconds(is_terminal ? 500 : 2000);
  std::vector<std::array<std::string, 7>> cells{
      {"node", "host", "state", "frame ms", "missed", "channels", "differs in"}};
  std::string states;
  for (const auto& [host, status, state] : rows) {
    const auto& row = cells.emplace_back(std::array<std::string, 7>{
        status.name, host, state.empty() ? word_for(status.state) : state,
        status.frames > 0 ? fmt::format("{:.1f}", status.frame_ms) : "-", std::to_string(status.missed),
        status.channels, join(status.differences, "and")});
    states += row[2] + row[6] + '\n';
  }
  if (std::exchange(states_, states) == states && !is_terminal && !is_last) return;
  std::array<size_t, 7> widths{};
  for (const auto& row : cells)
    std::ranges::transform(row, widths, widths.begin(), [](const std::string& cell, size_t width) {
      return std::max(cell.size(), width);
    });
  std::string text;
  for (const auto& row : cells) {
    std::string line;
    for (size_t n = 0; n < row.size(); ++n) line += fmt::format("{:<{}}  ", row[n], widths[n]);
    text += std::string(trim(line)) + '\n';
  }
  erase();
  // A line that wrapped could not be counted, so the terminal is told to cut them off.
  std::cout << (is_terminal ? "\x1b[?7l" + text + "\x1b[?7h" : text + '\n') << std::flush;
  if (is_terminal && !is_last) lines_shown_ = cells.size();
}

}  // namespace earthrise::cli
