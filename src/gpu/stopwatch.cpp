#include "gpu/stopwatch.h"

namespace earthrise::gpu {
namespace {

constexpr uint32_t most_stamps = 256;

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
  if (names_.size() == most_stamps) return;
  commands->writeTimestamp(vk::PipelineStageFlagBits::eBottomOfPipe, *stamps_, names_.size());
  names_.push_back(name);
}

std::vector<Stopwatch::Lap> Stopwatch::read() const {
  std::vector<Lap> laps;
  if (names_.empty()) return laps;
  const auto ticks = device_.get()
                         .getQueryPoolResults<uint64_t>(
                             *stamps_, 0, names_.size(), names_.size() * sizeof(uint64_t), sizeof(uint64_t),
                             vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait)
                         .value;
  const double ms_per_tick = 1e-6 * device_.properties().limits.timestampPeriod;
  for (size_t i = 1; i < names_.size(); ++i)
    laps.push_back(
        {names_[i], static_cast<double>(static_cast<int64_t>(ticks[i] - ticks[i - 1])) * ms_per_tick});
  return laps;
}

}  // namespace earthrise::gpu
