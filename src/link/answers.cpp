#include "link/answers.h"

#include <fmt/core.h>

#include "world/advance.h"

namespace earthrise::link {

bool Answers::ask(std::vector<Question> questions, size_t bytes, world::World& world, RunTime now,
                  const net::UdpSocket& socket) {
  if (waiting_bytes_ >= memory_budget) return false;
  const size_t cost = 4096 + 4 * bytes + world.state().entities.size() * sizeof(world::Entity);
  waiting_bytes_ += cost;
  std::ignore = worker_.add([this, cost, asked = WallClock::now(), questions = std::move(questions),
                             snapshot = world.snapshot(), now, &socket] {
    constexpr std::chrono::seconds longest_wait(10);
    waiting_bytes_ -= cost;
    if (WallClock::now() - asked > longest_wait) {
      ++expired_;
      return log_.warn_once("expired",
                            "hosts ask faster than the terrain can be read, so some get no answer. Ask less, "
                            "or of fewer places.");
    }
    try {
      const query::Scene scene(rays_, world::advanced_to(snapshot, now, log_), now);
      for (const Question& question : questions) {
        if (const std::optional<Sending> reply = question(scene))
          std::ignore = socket.send(reply->to, reply->bytes);
      }
    } catch (const std::exception& error) {
      log_.warn_once("answers", fmt::format("a host's question has no answer: {}", error.what()));
    }
  });
  return true;
}

}  // namespace earthrise::link
