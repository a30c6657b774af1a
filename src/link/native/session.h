#pragma once

#include <fstream>

#include "link/native/files.h"
#include "link/native/stage.h"
#include "link/native/troupe.h"
#include "query/rays.h"

namespace earthrise::link::native {

/// What all of a server's sessions use.
struct Commons {
  StageOpener open_stage;
  Files files;
  Log& log;
  bool allows_streams = false;
  /// What ended clients left in the shared world. It stays on show until the next one comes there.
  std::vector<command::Command> leftovers{};
  /// For entities. It starts beyond those that CIGI hosts usually have.
  int next_index = 100'000;
};

/// One client, from its hello on. It has no socket, and may wait for the disk. For one thread.
class Session {
 public:
  /// `commons` must outlive this.
  Session(Mode mode, Commons& commons)
      : mode_(mode), commons_(commons), troupe_(commons.next_index), rays_(commons.log) {}
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Obeys a request. Returns whether `reply`, which starts empty, is to be sent now.
  bool take(const wire::Request& request, wire::Reply& reply);
  /// While it is, call `resume` now and then, which gives what `take` does.
  [[nodiscard]] bool is_waiting() const { return awaited_.has_value(); }
  bool resume(wire::Reply& reply);
  [[nodiscard]] bool has_ended() const { return has_ended_; }

 private:
  [[nodiscard]] Stage& stage();
  void obey(const wire::Item& item);
  void obey(const wire::Words& words);
  void set_time(double time);
  void serve(const wire::Request& request, wire::Reply& reply);
  /// With the models that commands have named.
  [[nodiscard]] std::pair<std::shared_ptr<const world::Snapshot>, RunTime> settled_world();
  void start_saving(const wire::Request& request);
  void drop_saved();

  Mode mode_;
  Commons& commons_;
  /// Until there is a stage.
  std::vector<command::Command> terrain_;
  std::shared_ptr<Stage> stage_;
  Troupe troupe_;
  query::Rays rays_;
  std::optional<double> first_time_;
  double time_ = 0;
  bool has_ended_ = false;

  /// The number of the request whose reply waits for a frame, or for `saving_`.
  std::optional<uint64_t> awaited_;
  std::future<void> saving_;
  std::filesystem::path saved_;
  std::ifstream unsent_;
};

}  // namespace earthrise::link::native
