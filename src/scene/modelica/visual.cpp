#include "scene/modelica/visual.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace earthrise::scene::modelica {
namespace {

struct Field {
  std::string_view name;
  size_t slot;
  size_t scalars;
  /// Older versions of OpenModelica leave some out.
  bool is_needed = true;
};

constexpr auto shape_fields = std::to_array<Field>({{"T", slot::turn, 9},
                                                    {"r", slot::origin, 3},
                                                    {"r_shape", slot::offset, 3},
                                                    {"lengthDir", slot::length_dir, 3},
                                                    {"widthDir", slot::width_dir, 3},
                                                    {"length", slot::size, 1},
                                                    {"width", slot::size + 1, 1},
                                                    {"height", slot::size + 2, 1},
                                                    {"extra", slot::extra, 1, false},
                                                    {"color", slot::colour, 3},
                                                    {"specCoeff", slot::gloss, 1, false}});

constexpr auto vector_fields = std::to_array<Field>({{"T", slot::turn, 9},
                                                     {"r", slot::origin, 3},
                                                     {"coordinates", slot::length_dir, 3},
                                                     {"color", slot::colour, 3},
                                                     {"specCoeff", slot::gloss, 1, false},
                                                     {"quantity", slot::quantity, 1, false},
                                                     {"headAtOrigin", slot::head_at_origin, 1, false},
                                                     {"twoHeadedArrow", slot::two_headed, 1, false}});

const Element* child_named(const Element& parent, std::string_view name, bool is_needed) {
  const auto found = std::ranges::find(parent.children, name, &Element::name);
  if (found != parent.children.end()) return &*found;
  if (!is_needed) return nullptr;
  throw InputError("{}: this <{}> has no <{}>. Translate the model again.", parent.named_at, parent.name,
                   name);
}

std::string ident_of(const Element& element) {
  const Element* ident = child_named(element, "ident", false);
  return ident != nullptr && !ident->text.empty() ? ident->text : element.name;
}

Part read_part(const Element& element, Names& names) {
  Part part{.name = ident_of(element), .is_vector = element.name == "vector", .named_at = element.named_at};
  if (!part.is_vector) part.type = child_named(element, "type", true)->text;
  for (const Field& field : part.is_vector ? std::span<const Field>(vector_fields) : shape_fields) {
    const Element* list = child_named(element, field.name, field.is_needed);
    if (list == nullptr) continue;
    size_t count = 0;
    for (const Element& scalar : list->children) {
      if (!scalar.is_attribute && count++ < field.scalars)
        part.scalars.at(field.slot + count - 1) = read_expression(scalar, names);
    }
    if (count != field.scalars) {
      throw InputError("{}: <{}> has {} values, and takes {}. Translate the model again.", list->named_at,
                       field.name, count, field.scalars);
    }
  }
  return part;
}

}  // namespace

Visual read_visual(const std::filesystem::path& file) {
  if (std::error_code ignored; file_size(file, ignored) == 0)
    throw InputError("{}: it is empty. Translate the model again, with -d=visxml.", file.string());
  const Element root = read_xml(file);
  if (root.name != "visualization") {
    throw InputError("{}: it starts with <{}>, not <visualization>. Translate the model with -d=visxml.",
                     root.named_at, root.name);
  }
  Visual visual{file};
  std::vector<std::string> strangers;
  for (const Element& element : root.children) {
    if (element.name == "shape" || element.name == "vector") {
      visual.parts.push_back(read_part(element, visual.names));
    } else if (element.name == "surface") {
      visual.surfaces.push_back(ident_of(element));
    } else if (!element.is_attribute && std::ranges::count(strangers, element.name) == 0) {
      strangers.push_back(element.name);
    }
  }
  if (!strangers.empty()) {
    visual.warnings.push_back(
        fmt::format("{}: only shapes and vectors are drawn, not {}.", file.string(), some_of(strangers)));
  }
  if (!visual.surfaces.empty()) {
    visual.warnings.push_back(
        fmt::format("{}: OpenModelica does not write the points of surfaces, so these are not drawn: {}. "
                    "Earthrise's Modelica library can draw surfaces.",
                    file.string(), some_of(visual.surfaces)));
  }
  return visual;
}

std::string some_of(const std::vector<std::string>& names) {
  std::vector<std::string> shown(names.size() > 4 ? 3 : names.size());
  for (size_t n = 0; n < shown.size(); ++n) shown[n] = quote(names[n]);
  if (shown.size() < names.size()) shown.push_back(fmt::format("{} more", names.size() - shown.size()));
  return join(shown, "and");
}

}  // namespace earthrise::scene::modelica
