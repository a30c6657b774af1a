#include "gpu/stopwatch.h"

namespace earthrise::gpu {
namespace {

/// Mesa's software driver would stamp the time only as it finished the draws that follow. A second stamp,
/// whose time is not used, makes it deal with the first at once.
constexpr uint32_t stamps_per_lap = 2;
constexpr uint32_t most_stamps = 256 * stamps_per_lap;

}  // namespace

Stopwatch::Stopwatch(const Device& device)
    : device_(device),
      stamps_(device.get().createQueryPoolUnique(
          {.queryType = vk::QueryType::eTimestamp, .queryCount = most_stamps})) {}

void Stopwatch::start(const Commands& commands) {
  commands->resetQueryPool(*stamps_, 0, most_stamps);
  names_.clear();
  lap(commands, {});
}

void Stopwatch::lap(const Commands& commands, std::string_view name) {
  const size_t first = names_.size() * stamps_per_lap;
  if (first == most_stamps) return;
  for (uint32_t i = 0; i < stamps_per_lap; ++i)
    commands->writeTimestamp(vk::PipelineStageFlagBits::eBottomOfPipe, *stamps_, first + i);
  names_.push_back(name);
}

std::vector<Stopwatch::Lap> Stopwatch::read() const {
  std::vector<Lap> laps;
  if (names_.empty()) return laps;
  const size_t count = names_.size() * stamps_per_lap;
  const auto ticks =
      device_.get()
          .getQueryPoolResults<uint64_t>(*stamps_, 0, count, count * sizeof(uint64_t), sizeof(uint64_t),
                                         vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait)
          .value;
  const double ms_per_tick = 1e-6 * device_.properties().limits.timestampPeriod;
  for (size_t i = 1; i < names_.size(); ++i)
    laps.push_back({names_[i], static_cast<double>(static_cast<int64_t>(ticks[i * stamps_per_lap] -
                                                                        ticks[(i - 1) * stamps_per_lap])) *
                                   ms_per_tick});
  return laps;
}

}  // namespace earthrise::gpu
