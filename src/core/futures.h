#pragma once

#include <future>

namespace earthrise {

/// Whether there is a result to take now: one that is ready, or any that is under way if the caller may
/// `wait`.
template <class Result>
[[nodiscard]] bool may_take(const std::future<Result>& future, bool wait) {
  return future.valid() && (wait || future.wait_for(std::chrono::seconds(0)) == std::future_status::ready);
}

}  // namespace earthrise
