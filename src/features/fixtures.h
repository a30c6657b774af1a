#pragma once

#include "geo/pose.h"
#include "model/model.h"
#include "terrain/ground.h"
#include "terrain/land/ball_tree.h"

namespace earthrise::command {
class Buildings;
class Models;
}  // namespace earthrise::command

namespace earthrise::features {

/// A model that belongs to the ground: a block of buildings, or one of many alike.
struct Fixture {
  std::shared_ptr<const model::Model> model;
  Pose pose;
  double scale = 1;
  /// Of a ball about its origin that holds it.
  double radius = 0;
  /// Metres across the largest thing in it, by which it is too small to draw.
  double size = 0;
};

/// Safe from any thread.
class Fixtures {
 public:
  explicit Fixtures(std::vector<Fixture> all);

  [[nodiscard]] const std::vector<Fixture>& all() const { return all_; }
  [[nodiscard]] const terrain::BallTree& tree() const { return tree_; }
  [[nodiscard]] double largest() const { return largest_; }

 private:
  std::vector<Fixture> all_;
  terrain::BallTree tree_;
  double largest_ = 0;
};

// Both read their files and the ground, and throw InputError.
void add_buildings(std::vector<Fixture>& fixtures, const command::Buildings& words,
                   const terrain::Ground& ground);
void add_models(std::vector<Fixture>& fixtures, const command::Models& words, const terrain::Ground& ground,
                Log& log);

}  // namespace earthrise::features
