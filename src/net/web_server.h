#pragma once

#include <functional>
#include <memory>

#include "net/address.h"

namespace earthrise::net {

/// Serves one page, and WebSockets to it, over plain HTTP on a thread of its own. Every request needs the
/// token that it makes, as `?token=`.
class WebServer {
 public:
  /// Queues a binary message. Safe from any thread, while its `Hear` exists.
  using Send = std::function<void(std::string)>;
  /// Takes each message of one socket, and is destroyed when that closes.
  using Hear = std::function<void(std::string_view)>;
  using Greet = std::function<Hear(Send)>;

  static constexpr int most_sockets = 16;

  /// Throws InputError.
  WebServer(const Address& address, std::string page, Greet greet);
  ~WebServer();

  /// With the port that it got.
  [[nodiscard]] Address address() const;
  [[nodiscard]] const std::string& token() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace earthrise::net
