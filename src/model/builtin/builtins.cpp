#include "model/builtin/builtins.h"

#include <array>

#include "model/builtin/machines.h"
#include "model/load.h"

namespace earthrise::model {
namespace builtin {
namespace {

constexpr std::array<std::pair<std::string_view, Model (*)()>, 5> makers{{{"airliner", make_airliner},
                                                                          {"helicopter", make_helicopter},
                                                                          {"rover", make_rover},
                                                                          {"lander", make_lander},
                                                                          {"ship", make_ship}}};

}  // namespace
}  // namespace builtin

std::vector<std::string> builtin_names() {
  std::vector<std::string> names;
  names.reserve(builtin::makers.size());
  for (const auto& [name, make] : builtin::makers) names.emplace_back(name);
  return names;
}

std::optional<Model> make_builtin(std::string_view name) {
  for (const auto& [own_name, make] : builtin::makers) {
    if (own_name == name) return make();
  }
  return {};
}

}  // namespace earthrise::model
