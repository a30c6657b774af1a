#pragma once

#include <optional>
#include <pugixml.hpp>
#include <string>

#include "core/error.h"
#include "core/text.h"

// MPCDI's XML, whose names may be in any case. Ask in lower case.
namespace earthrise::optics::mpcdi {

inline std::vector<pugi::xml_node> children(const pugi::xml_node& parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node& each : parent.children()) {
    if (to_lower(each.name()) == name) found.push_back(each);
  }
  return found;
}

/// Null if there is none.
inline pugi::xml_node child(const pugi::xml_node& parent, std::string_view name) {
  const std::vector<pugi::xml_node> found = children(parent, name);
  return found.empty() ? pugi::xml_node() : found.front();
}

/// Of an attribute or a child; empty if there is neither.
inline std::string text_of(const pugi::xml_node& node, std::string_view name) {
  for (const pugi::xml_attribute& each : node.attributes()) {
    if (to_lower(each.name()) == name) return ensure_utf8(trim(each.value()));
  }
  return ensure_utf8(trim(child(node, name).child_value()));
}

/// Throws InputError if it is not a number, or is missing and there is no `usual` one.
inline double number_of(const pugi::xml_node& node, std::string_view name, std::optional<double> usual = {}) {
  const std::string text = text_of(node, name);
  const std::optional<double> number = text.empty() ? usual : parse_number(text);
  if (number && std::abs(*number) < 1e9) return *number;
  throw InputError("<{}> needs a number for {}, and has {}.", node.name(), name,
                   text.empty() ? "none" : quote(text));
}

}  // namespace earthrise::optics::mpcdi
