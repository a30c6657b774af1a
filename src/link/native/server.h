#pragma once

#include "link/native/stage.h"
#include "link/status.h"
#include "world/happening.h"

namespace earthrise::link::native {

/// Listens for clients of the native protocol, and serves them in turn on a thread of its own. Safe from any
/// thread.
class Server {
 public:
  /// Binds the native connects of the settings; throws InputError. `log` must outlive this. The files that
  /// clients send last as long as this does.
  Server(const command::Settings& settings, StageOpener open_stage, Log& log);
  ~Server();

  /// Until then, clients wait.
  void start();
  /// To every client that is there.
  void announce(const world::Happening& happening);
  void warn(std::string text);
  /// Ends every client's run, and takes no more.
  void stop();

  /// Its counters are of requests.
  [[nodiscard]] Status status() const;
  /// Whether a client has come, and none is left.
  [[nodiscard]] bool has_served() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

[[nodiscard]] bool has_native_connect(const command::Settings& settings);

}  // namespace earthrise::link::native
