#pragma once

#include "query/rays.h"
#include "runtime/sources.h"
#include "runtime/still.h"

namespace earthrise::python {

/// Of one picture. What is absent or empty is the scene's own.
struct Take {
  std::optional<runtime::CameraPlace> camera;
  /// By their words in a scene's <display>.
  std::map<std::string, std::string> display;
  std::string follow;
  std::string utc;
  RunTime time{0};
  /// A world with no time stays at the hour of the last picture, as a video must.
  bool keeps_hour = false;
};

/// What Python's Scene is: a world that commands change, or a replay, with all that has been loaded to draw
/// it and to answer questions. It opens no device until a picture is taken. For one thread at a time; each
/// function throws InputError.
class Stage {
 public:
  /// With no sources, the world has no planet. `log` must outlive this.
  Stage(const runtime::Choices& choices, Log& log);

  /// At the present time. It waits for models. Only before any other can a command add terrain or kernels.
  void apply(command::Command& command);
  /// Only a replay can go back.
  void go_to(RunTime time);

  /// Both are absent if `stop` is set before they are done.
  [[nodiscard]] std::optional<runtime::Still> take(const Take& take, const std::atomic<bool>& stop);
  [[nodiscard]] std::optional<query::Scene> present(const std::atomic<bool>& stop);

  /// Whether an entity has this name at present.
  [[nodiscard]] bool has(const std::string& name);
  /// Throws if this is a replay.
  [[nodiscard]] world::World& world();
  [[nodiscard]] const runtime::Setup& setup() const { return opening_; }
  [[nodiscard]] RunTime now() const { return now_; }

 private:
  void reopen_with(const command::Command& command);
  void rehearse_to(RunTime time);
  [[nodiscard]] world::World& world_for_picture(RunTime time);
  void aim(const Take& take);
  [[nodiscard]] std::optional<runtime::Moment> moment_of(const Take& take, const std::atomic<bool>& stop);

  Log& log_;
  runtime::Setup opening_;
  /// Before a showroom narrowed its field of view.
  command::Display plain_display_;
  std::unique_ptr<runtime::Showroom> showroom_;
  /// One of these two.
  std::optional<world::World> world_;
  std::optional<runtime::Timeline> timeline_;
  /// For the first of them. It begins with the first step, picture or question.
  std::optional<runtime::Rehearsal> rehearsal_;
  /// Before any step, a picture of a later time has a copy of the world, so that times may come in any order.
  std::optional<world::World> preview_;
  std::optional<runtime::Rehearsal> preview_rehearsal_;
  RunTime now_{0};
  bool has_obeyed_ = false;

  /// The opening, with the last take's camera and display. The studio reads it.
  runtime::Setup aimed_;
  runtime::Director director_{false};
  std::optional<Utc> hour_;
  std::optional<runtime::Studio> studio_;
  /// What the studio was asked for; -1 for the device's own.
  int quality_ = -1;

  query::Rays rays_;
  /// Until the world or the time changes.
  std::optional<query::Scene> present_;
};

}  // namespace earthrise::python
