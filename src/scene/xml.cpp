#include "scene/xml.h"

#include <algorithm>
#include <pugixml.hpp>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

namespace earthrise::scene {
namespace {

std::string_view declared_encoding(std::string_view bytes) {
  const std::string_view declaration = bytes.substr(0, bytes.find('>'));
  const size_t at = declaration.find("encoding");
  if (at == std::string_view::npos) return {};
  const auto pieces = split(declaration.substr(at), "\"'");
  return pieces.size() > 2 ? pieces[1] : std::string_view();
}

// Editors change a file's encoding and leave its declaration, so the bytes have the first word.
std::string decode_xml(const std::string& bytes) {
  const std::string_view utf16 = utf16_encoding_of(bytes);
  return utf16.empty() ? ensure_utf8(bytes, declared_encoding(bytes)) : to_utf8(bytes, utf16);
}

std::string_view cure_for(pugi::xml_parse_status status) {
  switch (status) {
    case pugi::status_no_document_element:
      return "Start it with <scene>.";
    case pugi::status_end_element_mismatch:
      return "Close each element, here or above, with /> or with its own end tag.";
    case pugi::status_bad_attribute:
    case pugi::status_bad_start_element:
      return "Write attributes as name=\"value\", with straight quotes, and end the tag with >.";
    default:
      return "Mend the markup on or before this line.";
  }
}

/// Parses in place, so that every name's address gives its line.
class XmlFile {
 public:
  explicit XmlFile(const std::filesystem::path& file) : name_(file.string()), text_(read_xml_text(file)) {
    for (size_t i = 0; i < text_.size(); ++i) {
      if (text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n')) line_ends_.push_back(i);
    }
    const auto parsed =
        document_.load_buffer_inplace(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
      throw InputError("{}: broken XML: {}. {}", place_of(parsed.offset), to_lower(parsed.description()),
                       cure_for(parsed.status));
    }
  }

  [[nodiscard]] Element root() const {
    const pugi::xml_node root = document_.document_element();
    if (const pugi::xml_node extra = root.next_sibling(); extra.type() == pugi::node_element) {
      throw InputError("{}: <{}> comes after the end of <{}>. Move it inside.",
                       place_of(extra.offset_debug()), extra.name(), root.name());
    }
    return convert(root, 0);
  }

 private:
  [[nodiscard]] std::string place_of(ptrdiff_t offset) const {
    const auto end = std::ranges::lower_bound(line_ends_, static_cast<size_t>(offset));
    return fmt::format("{}:{}", name_, end - line_ends_.begin() + 1);
  }

  [[nodiscard]] Element convert(const pugi::xml_node& node, int depth) const {
    constexpr int deepest = 32;
    Element element{node.name(), place_of(node.offset_debug())};
    if (depth > deepest)
      throw InputError("{}: elements are nested too deeply. Close them.", element.named_at);
    for (const pugi::xml_attribute& attribute : node.attributes()) {
      const std::string_view name = attribute.name();
      if (name.starts_with("xmlns") || name.starts_with("xsi:")) continue;
      element.children.push_back(
          {std::string(name), place_of(attribute.name() - text_.data()), attribute.value(), true});
    }
    for (const pugi::xml_node& child : node.children()) {
      if (child.type() == pugi::node_element) {
        element.children.push_back(convert(child, depth + 1));
      } else {
        element.text += child.value();
      }
    }
    element.text = std::string(trim(element.text));
    return element;
  }

  std::string name_;
  std::string text_;
  std::vector<size_t> line_ends_;
  pugi::xml_document document_;
};

}  // namespace

std::string read_xml_text(const std::filesystem::path& file) { return decode_xml(read_file(file)); }

Element read_xml(const std::filesystem::path& file) { return XmlFile(file).root(); }

}  // namespace earthrise::scene
