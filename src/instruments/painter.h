#pragma once

#include <set>

#include "instruments/chart_room.h"
#include "instruments/reels.h"
#include "optics/view.h"

namespace earthrise::instruments {

/// Makes the pictures of a world's overlays and textures, on the CPU. For one thread.
class Painter {
 public:
  /// `log` must outlive this.
  Painter(bool opens_streams, Log& log) : log_(log), reels_(opens_streams, log), charts_(log) {}

  /// The world is advanced to `time`. With `wait` the frame's pictures are a function of those two, but for
  /// streams. Otherwise it never waits for the disk, and may show a slightly earlier chart or video frame.
  void begin_frame(std::shared_ptr<const world::Snapshot> world, RunTime time, bool wait);

  /// A texture's picture. Null for a camera's, and if there is none.
  [[nodiscard]] std::shared_ptr<const media::Bitmap> picture_of(const std::string& texture);
  /// What lies flat over the window of this title, which for the main one is empty. `notices` are errors to
  /// show.
  [[nodiscard]] std::vector<media::Ply> over_window(const std::string& title, glm::ivec2 size,
                                                    const std::vector<std::string>& notices = {});
  /// What lies in the world: paths, and the head-up display of the entity that the eye is in.
  [[nodiscard]] std::vector<media::Ply> over_view(const optics::View& view, std::optional<uint32_t> inside);

 private:
  [[nodiscard]] const command::Texture* texture_named(const std::string& name);
  void draw(Pen& pen, const Placed& placed, const std::string& place);
  void draw_image(const Face& face);
  void draw_instrument(const Face& face, const std::string& place);
  [[nodiscard]] Face face_of(Pen& pen, const Placed& placed);

  Log& log_;
  Fonts fonts_;
  Reels reels_;
  ChartRoom charts_;
  std::shared_ptr<const world::Snapshot> world_;
  RunTime time_{0};
  bool wait_ = false;
  /// Of this frame. One that is being painted is null, so that it cannot hold itself.
  std::map<std::string, std::shared_ptr<const media::Bitmap>> pictures_;
};

}  // namespace earthrise::instruments
