#pragma once

#include <array>
#include <span>

#include "command/schema.pb.h"

namespace earthrise::link {

/// Kind, domain, country, category, subcategory, specific and extra.
using DisType = std::array<int, 7>;

/// The scene's `<type>` elements: what a host's entities look like, and what its numbers for their parts
/// mean.
class EntityTypes {
 public:
  /// Throws InputError.
  explicit EntityTypes(const command::Settings& settings);

  struct Found {
    /// Never null. It lasts as long as this does.
    const command::EntityType* type;
    /// The scene says nothing of it, so it is a built-in model.
    bool is_guess;
  };
  [[nodiscard]] Found of_cigi(int number) const;
  /// By the longest match.
  [[nodiscard]] Found of_dis(const DisType& numbers) const;

 private:
  [[nodiscard]] Found otherwise(const char* built_in) const;

  std::vector<command::EntityType> types_;
  /// For each of those; empty if it has no `dis`.
  std::vector<std::vector<int>> prefixes_;
  std::map<std::string, command::EntityType> built_ins_;
};

/// Such as "1.2.225.0.0.0.0".
[[nodiscard]] std::string to_string(const DisType& type);

}  // namespace earthrise::link
