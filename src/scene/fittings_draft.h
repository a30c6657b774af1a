#pragma once

#include "command/schema.pb.h"
#include "scene/xml.h"

// The elements for overlays, signals, textures, materials, paths, lidars, terrain warning and scripts. `base`
// is the folder of their file. Errors are InputErrors.
namespace earthrise::scene {

class FittingsDraft {
 public:
  /// It passes over other elements.
  void read(const Element& element, const std::filesystem::path& base);

  /// One for each element, in their order.
  std::vector<command::Command> commands;

 private:
  void read_overlay(Element element, const std::string& parent, const std::filesystem::path& base);

  int nameless_ = 0;
};

void read_script(command::Script& script, const Element& element, const std::filesystem::path& base);

}  // namespace earthrise::scene
