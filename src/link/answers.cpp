#include "link/answers.h"

#include <fmt/core.h>

#include "world/advance.h"

namespace earthrise::link {

bool Answers::ask(std::vector<Question> questions, world::World& world, RunTime now,
                  const net::UdpSocket& socket) {
  if (waiting_ >= most_waiting) return false;
  ++waiting_;
  std::ignore =
      worker_.add([this, questions = std::move(questions), snapshot = world.snapshot(), now, &socket] {
        try {
          const query::Scene scene(rays_, world::advanced_to(snapshot, now, log_), now);
          for (const Question& question : questions) {
            if (const std::optional<Sending> reply = question(scene))
              std::ignore = socket.send(reply->to, reply->bytes);
          }
        } catch (const std::exception& error) {
          log_.warn_once("answers", fmt::format("a host's question has no answer: {}", error.what()));
        }
        --waiting_;
      });
  return true;
}

}  // namespace earthrise::link
