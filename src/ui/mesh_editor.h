#pragma once

#include <map>

#include "core/input.h"
#include "media/draw_list.h"
#include "optics/channels/layout.h"

namespace earthrise::ui {

/// Lets the user drag the points of channels' meshes, in any number of windows.
class MeshEditor {
 public:
  /// By the channels' names.
  using Meshes = std::map<std::string, optics::Lattice>;

  static constexpr const char* help =
      "drag a point, finely with Shift; the arrows move it by a pixel, and Backspace puts it back; + and - "
      "give more and fewer points; P changes the pattern; Enter saves";

  explicit MeshEditor(Meshes meshes) : meshes_(std::move(meshes)) {}

  /// Takes one window's input. Returns the name of a channel whose mesh has changed.
  [[nodiscard]] std::optional<std::string> update(const UserInput& input,
                                                  std::span<const optics::Tile> tiles);
  [[nodiscard]] media::DrawList draw(std::span<const optics::Tile> tiles) const;
  /// Those that were given or have been touched.
  [[nodiscard]] const Meshes& meshes() const { return meshes_; }

 private:
  struct Grip {
    std::string channel;
    size_t point = 0;
    /// Of its tile.
    glm::vec2 size{1};
    bool is_held = false;
  };

  [[nodiscard]] optics::Lattice mesh_of(const std::string& name) const;
  void pick(glm::vec2 mouse, std::span<const optics::Tile> tiles);
  /// Returns whether it changed the mesh.
  bool obey(const Keystroke& stroke, optics::Lattice& mesh);

  Meshes meshes_;
  /// What each channel had before its points were made fewer, until one of them is moved.
  std::map<std::string, std::vector<optics::Lattice>> finer_;
  std::optional<Grip> grip_;
  std::shared_ptr<const media::Image> white_ =
      std::make_shared<const media::Image>(media::Image{1, 1, {255, 255, 255, 255}});
};

}  // namespace earthrise::ui
