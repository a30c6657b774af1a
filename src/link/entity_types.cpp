#include "link/entity_types.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/error.h"
#include "core/text.h"

namespace earthrise::link {
namespace {

std::vector<int> prefix_of(const command::EntityType& type) {
  if (!type.has_dis()) return {};
  std::string list = type.dis();
  std::ranges::replace_if(list, [](char c) { return c == '.' || c == ':'; }, ',');
  const size_t count = std::ranges::count(list, ',') + 1;
  const std::optional<std::vector<double>> numbers = parse_numbers(list, count);
  const auto is_whole = [](double number) {
    return number >= 0 && number <= 65535 && number == std::floor(number);
  };
  if (!numbers || count > DisType().size() || !std::ranges::all_of(*numbers, is_whole)) {
    throw InputError("{}: dis={} is not a type. Give the first few of its seven numbers, such as 1.2.225.",
                     type.named_at(), quote(type.dis()));
  }
  return {numbers->begin(), numbers->end()};
}

}  // namespace

EntityTypes::EntityTypes(const command::Settings& settings)
    : types_(settings.type().begin(), settings.type().end()) {
  // Later ones win.
  std::ranges::reverse(types_);
  prefixes_.resize(types_.size());
  std::ranges::transform(types_, prefixes_.begin(), prefix_of);
  for (const char* name : {"airliner", "helicopter", "rover", "lander"})
    built_ins_[name].mutable_entity()->set_model(name);
  built_ins_["munition"] = built_ins_["airliner"];
  built_ins_["munition"].mutable_entity()->set_scale(0.06);
}

EntityTypes::Found EntityTypes::of_cigi(int number) const {
  for (const command::EntityType& type : types_) {
    if (type.has_cigi() && type.cigi() == number) return {&type, false};
  }
  return otherwise("airliner");
}

EntityTypes::Found EntityTypes::of_dis(const DisType& numbers) const {
  std::optional<size_t> best;
  for (size_t i = 0; i < types_.size(); ++i) {
    const std::vector<int>& prefix = prefixes_[i];
    if (prefix.size() > (best ? prefixes_[*best].size() : 0) &&
        std::equal(prefix.begin(), prefix.end(), numbers.begin()))
      best = i;
  }
  if (best) return {&types_[*best], false};
  constexpr int air = 2;
  constexpr int space = 5;
  const int domain = numbers[1];
  const bool has_rotors = numbers[0] == 1 && numbers[3] >= 20 && numbers[3] <= 25;
  if (numbers[0] == 2) return otherwise("munition");
  if (domain == air) return otherwise(has_rotors ? "helicopter" : "airliner");
  return otherwise(domain == space ? "lander" : "rover");
}

EntityTypes::Found EntityTypes::otherwise(const char* built_in) const {
  for (const command::EntityType& type : types_) {
    if (!type.has_cigi() && !type.has_dis()) return {&type, false};
  }
  return {&built_ins_.at(built_in), true};
}

std::string to_string(const DisType& type) { return fmt::format("{}", fmt::join(type, ".")); }

}  // namespace earthrise::link
