#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace earthrise::scene {

/// An element or an attribute. An attribute is a child that has only text, so both spellings read alike.
struct Element {
  std::string name;
  /// Such as "scene.xml:4".
  std::string named_at;
  std::string text;
  bool is_attribute = false;
  /// Attributes first, in the file's order.
  std::vector<Element> children;
};

/// A file in any usual encoding, as UTF-8. Throws InputError.
[[nodiscard]] std::string read_xml_text(const std::filesystem::path& file);

/// The root of such a file. Throws InputError.
[[nodiscard]] Element read_xml(const std::filesystem::path& file);

}  // namespace earthrise::scene
