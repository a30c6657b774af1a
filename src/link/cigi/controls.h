#pragma once

#include "link/cigi/entities.h"

namespace earthrise::link::cigi {

/// What a host's part stands for in the model.
[[nodiscard]] std::string part_name_of(const command::Binding* binding, int number);

/// Parts, components and animations. What is said of them is gathered, and applied once the message has ended
/// and the model has loaded, so that only what it has, and what has changed, is commanded.
class Controls {
 public:
  /// Throws InputError.
  Controls(const command::Connect& connect, Entities& entities);

  void take(const ArticulatedPart& part, Desk& desk);
  void take(const ShortArticulatedPart& parts, Desk& desk);
  void take(const RateControl& rate, Desk& desk);
  void take(const ComponentControl& component, Desk& desk);
  void take(const EntityControl& control, Desk& desk);
  void take(const AnimationControl& animation, Desk& desk);
  void finish(Desk& desk);

  /// Of the animations that have played to their end since the last call.
  [[nodiscard]] std::vector<AnimationStop> take_stops(const Desk& desk);
  /// Both put lights back as the host found them.
  void forget(int id, Desk& desk);
  void reset(Desk& desk);

 private:
  /// By `model::Freedom`.
  using ByFreedom = std::array<std::optional<double>, 7>;

  struct Play {
    bool rewinds = false;
    double rate = 0;
    bool loops = false;
    bool notifies = false;
    /// It comes in a packet that hosts repeat, so the same again is no news.
    bool is_state = true;
    bool operator==(const Play&) const = default;
  };

  /// For a part, a switch or a clip. A switch's state is its first value.
  struct Wish {
    ByFreedom values;
    ByFreedom rates;
    std::optional<bool> hidden;
    Play play;
  };
  using Target = std::pair<model::Control::Kind, std::string>;

  struct Playing {
    Play play;
    /// -1 if the model has no such clip.
    int control = -1;
    bool has_ended = false;
    bool was_repeated = false;
  };

  /// The wish so far; one that goes nowhere if there are too many.
  Wish& wish(int id, model::Control::Kind kind, const std::string& name, Desk& desk);
  void follow(int id, const command::Binding& binding, double value, Desk& desk);
  void switch_light(std::optional<int> id, const std::string& name, bool on, uint32_t step, Desk& desk);
  void play(int id, int animation, const Play& how, Desk& desk);
  void grant(int id, const Target& target, const Wish& wished, Desk& desk);
  void grant_clip(int id, const std::string& name, const std::vector<int>& controls, const Play& how,
                  Desk& desk);
  static void write_part(const world::Entity& entity, const std::string& name,
                         const std::vector<int>& controls, const Wish& wished, command::Entity& change,
                         Desk& desk);
  void put_back_lights(std::optional<int> id, Desk& desk);

  Entities& entities_;
  /// By component.
  std::map<int, std::string> fixed_lights_;
  /// These are by the entity's id, which fixed lights lack.
  std::map<int, std::map<Target, Wish>> wishes_;
  std::map<int, std::map<std::string, Playing>> playing_;
  std::map<std::optional<int>, std::map<std::string, command::Command>> lights_as_found_;
  std::map<std::pair<int, command::Channel>, double> channels_;
  /// Those whose Entity Control has said more than "stop".
  std::set<int> animated_;
  size_t wish_count_ = 0;
  Wish nowhere_;
};

}  // namespace earthrise::link::cigi
