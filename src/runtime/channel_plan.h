#pragma once

#include <map>

#include "render/channels/compositor.h"
#include "runtime/sitting.h"

namespace earthrise::runtime {

/// Works out which channels a picture holds, and the views that each is made from. It keeps what is slow to
/// find.
class ChannelPlan {
 public:
  /// `setup` must outlive this.
  explicit ChannelPlan(const Setup& setup) : setup_(setup), rig_(*setup.rig) {}

  /// They have no pictures yet. In a preview, each has a picture of its own, and so lies at 0, 0.
  [[nodiscard]] std::vector<render::TileSources> tiles_of(const Sitting& sitting, const Sheet& sheet);
  /// Of the last that was planned with one.
  [[nodiscard]] const optics::Panorama& panorama() const { return panorama_; }
  /// Where the display's head is, in the viewer's axes.
  [[nodiscard]] glm::dvec3 head_in(const Moment& moment) const;

  void adjust(const std::string& channel, const optics::Lattice& mesh);

 private:
  struct Known {
    optics::Sources sources;
    /// By the side: the last eye and size, and their views.
    std::map<int, std::tuple<glm::dvec3, glm::ivec2, std::vector<optics::Source>>> last{};
  };

  [[nodiscard]] std::vector<optics::Tile> lay_out(const Shot& shot, const Sheet& sheet);
  [[nodiscard]] std::vector<optics::Tile> preview_tiles(glm::ivec2 size);
  void aim_own_view(const Shot& shot, glm::ivec2 size);
  [[nodiscard]] Known& known(const optics::SharedChannel& channel);

  const Setup& setup_;
  optics::Rig rig_;
  std::map<optics::SharedChannel, Known> known_;
  /// The size and the field of view that these two are for.
  std::optional<std::pair<glm::ivec2, double>> aim_;
  optics::Panorama panorama_;
  optics::SharedChannel own_;
};

}  // namespace earthrise::runtime
