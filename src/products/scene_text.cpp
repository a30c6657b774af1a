#include "products/scene_text.h"

#include <fmt/core.h>

#include <pugixml.hpp>
#include <set>
#include <sstream>

namespace earthrise::products {

std::string scene_of(const std::vector<Delivery>& deliveries) {
  pugi::xml_document document;
  pugi::xml_node scene = document.append_child("scene");
  scene.append_attribute("version") = 1;
  const auto group = [&](const char* name) {
    return scene.child(name).empty() ? scene.append_child(name) : scene.child(name);
  };
  std::set<std::string_view> credited;
  for (const auto& [product, files] : deliveries) {
    if (product->use == Use::kernel && !can_read_kernels()) continue;
    if (credited.insert(product->credit).second)
      document.insert_child_before(pugi::node_comment, scene)
          .set_value(fmt::format(" {} ", product->credit).c_str());
    pugi::xml_node parent = group(product->use == Use::kernel ? "spice" : "terrain");
    if (product->body && parent.attribute("body").empty())
      parent.append_attribute("body") = product->body == BodyKind::moon ? "moon" : "earth";
    constexpr std::array words{"elevation", "imagery", "kernel"};
    for (const std::filesystem::path& file : files)
      parent.append_child(words.at(static_cast<size_t>(product->use))).append_attribute("src") = file.c_str();
  }
  if (pugi::xml_node terrain = scene.child("terrain");
      std::string_view(terrain.attribute("body").value()) == "moon") {
    terrain.append_child(pugi::node_comment)
        .set_value(R"( For made-up craters and rocks, add: <detail seed="1"/> )");
  }
  std::ostringstream text;
  document.save(text, "  ", pugi::format_indent | pugi::format_no_declaration);
  return text.str();
}

}  // namespace earthrise::products
