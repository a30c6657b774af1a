#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/input.h"

struct GLFWwindow;

namespace earthrise::display {

/// Whether a window could be opened.
[[nodiscard]] bool has_display();

/// A desktop window and its mouse and keys. One at a time, on the main thread.
class Window {
 public:
  /// Throws InputError if there is no display or no Vulkan driver that can draw to it.
  Window(const std::string& title, glm::ivec2 size);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// For `gpu::DeviceOptions`.
  [[nodiscard]] static std::vector<std::string> vulkan_extensions();

  /// What the user did since the last call.
  [[nodiscard]] UserInput poll();
  [[nodiscard]] bool close_requested() const;
  /// In pixels; 0 while minimised.
  [[nodiscard]] glm::ivec2 size() const;
  void toggle_full_screen();

  [[nodiscard]] GLFWwindow* handle() const { return window_; }

 private:
  struct Placement {
    glm::ivec2 corner;
    glm::ivec2 size;
  };
  static Window& of(GLFWwindow* window);
  void on_key(int code, int action);
  void on_button(int button, int action);
  void on_move(double x, double y);

  GLFWwindow* window_ = nullptr;
  UserInput input_;
  std::array<bool, 3> buttons_down_{};
  /// Present while full screen.
  std::optional<Placement> windowed_;
};

}  // namespace earthrise::display
