#pragma once

#include <deque>

#include "runtime/channel_plan.h"
#include "runtime/panes.h"
#include "runtime/projectionist.h"

namespace earthrise::runtime {

/// Draws a display's pictures, live or offline: its own view with any insets, or its channels. All their
/// views go to the renderer as one frame. Each function throws InputError. For one thread.
class Easel {
 public:
  /// With `survey` each picture has one. `setup` and `log` must outlive this.
  Easel(const Setup& setup, std::shared_ptr<gpu::Device> device, render::RendererOptions options, bool survey,
        Log& log);

  /// As the Renderer's functions.
  bool settle(const Sitting& sitting, std::span<const Sheet> sheets, const std::function<bool()>& keep_going);
  render::FrameStats draw(const Sitting& sitting, std::span<const Sheet> sheets);

  /// These are of the nth sheet, as it was last drawn.
  [[nodiscard]] const render::Target& picture(size_t n = 0) const { return pictures_.at(n).whole; }
  [[nodiscard]] std::vector<optics::Tile> tiles(size_t n) const;
  /// The pinhole views that the first shows as they are.
  [[nodiscard]] const std::vector<ShownView>& shown() const { return shown_; }

  /// As the Renderer's.
  [[nodiscard]] std::vector<render::PassTime> pass_times() const {
    return renderer_ ? renderer_->pass_times() : std::vector<render::PassTime>();
  }

  /// Of an overlay's own window, for the frame that was last drawn.
  void paint_window(const std::string& title, glm::ivec2 size, render::Target& picture) {
    projectionist_.paint_window(title, size, picture);
  }

  void adjust(const std::string& channel, const optics::Lattice& mesh) { plan_.adjust(channel, mesh); }

 private:
  struct Picture {
    render::Target whole;
    std::vector<render::TileSources> tiles{};
    /// For their sources, and for each of a preview's projectors.
    std::deque<render::Target> parts{};
    std::deque<render::Target> projectors{};
  };

  [[nodiscard]] std::vector<render::ViewRequest> plan(const Sitting& sitting, std::span<const Sheet> sheets);
  void add_requests(std::vector<render::ViewRequest>& requests, Picture& picture, const Sitting& sitting,
                    glm::ivec2 size);
  void finish(Picture& picture, const Sitting& sitting, glm::ivec2 size);
  [[nodiscard]] render::Target& nth(std::deque<render::Target>& targets, size_t n) const;
  [[nodiscard]] render::Renderer& renderer_for(const world::Snapshot& world);

  const Setup& setup_;
  std::shared_ptr<gpu::Device> device_;
  render::RendererOptions options_;
  bool survey_;
  Log& log_;
  ChannelPlan plan_;
  Panes panes_{device_};
  std::deque<Picture> pictures_;
  std::vector<ShownView> shown_;
  /// The plain view was last drawn coarsely.
  bool is_sketched_ = false;
  render::Compositor compositor_;
  Projectionist projectionist_;
  BodyKind body_{};
  std::optional<render::Renderer> renderer_;
};

}  // namespace earthrise::runtime
