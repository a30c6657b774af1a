#pragma once

#include "bounce/bake.h"
#include "render/bounced/company.h"

namespace earthrise::render {

/// Finds the lit models that entities are drawn with: baked ones, and those that hold only hollows.
class LitModels {
 public:
  /// Asks for a model to be put on the device, and says whether it is there.
  using Store = std::function<bool(const bounce::LitModel&)>;

  LitModels(BounceWorkshop& workshop, const std::filesystem::path& cache);

  void add_to(Outlook& outlook, const Company& company, const Store& store);
  /// Once for each frame, after its views.
  void forget_unseen() { drawn_before_ = std::exchange(drawn_, {}); }

 private:
  friend class Bounces;

  struct Made {
    bounce::LitModel source;
    bounce::LitModel lit;
  };
  struct Bakery {
    bounce::BakeQuestion question;
    /// Of its members.
    std::vector<uint32_t> labels;

    bool operator==(const Bakery&) const = default;
  };
  /// By label.
  using Baked = std::map<uint32_t, Made>;

  void add_baked(Outlook& outlook, std::span<const world::Entity* const> members, const Store& store);

  bounce::BakeCache cache_;
  bounce::Errands<bounce::LitModel, bounce::LitModel> hollows_;
  bounce::Errands<Bakery, Baked> bakes_;
  /// In this frame and the last. An old bake is drawn until the new one is on the device.
  Baked drawn_;
  Baked drawn_before_;
};

}  // namespace earthrise::render
