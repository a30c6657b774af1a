#include "scene/sky_words.h"

#include "core/text.h"
#include "scene/paths.h"
#include "scene/words.h"

namespace earthrise::scene {

void read_spice(command::Spice& spice, const Element& element, const std::filesystem::path& base) {
  require_words(element, {"kernel", "src"});
  for (const Element& child : element.children) {
    // Both <kernel src="F"/> and <kernel>F</kernel> name a file.
    if (!child.children.empty()) require_words(child, {"src"});
    const Element& name =
        child.children.empty() && !trim(child.text).empty() ? child : require_value(child, "src");
    for (const auto& file : at(name, [&] { return find_rasters(base, trim(name.text)); })) {
      command::Kernel& kernel = *spice.add_kernel();
      kernel.set_src(file);
      kernel.set_named_at(child.named_at);
    }
  }
}

void read_exposure(command::Exposure& exposure, const Element& element) {
  if (find_value(element, "ev") != nullptr) exposure.clear_automatic();
  fill(exposure, element);
}

void read_sky_box(command::Command& command, const Element& element, const std::filesystem::path& base) {
  command.set_named_at(element.named_at);
  command::SkyBox& box = *command.mutable_skybox();
  fill(box, element);
  for (const char* face : {"north", "east", "south", "west", "up", "down"}) {
    if (const Element* name = find_value(element, face))
      at(*name, [&] { command::set_field(box, face, find_path(base, trim(name->text)).string()); });
  }
}

}  // namespace earthrise::scene
