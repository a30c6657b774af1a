#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/input.h"

struct GLFWmonitor;
struct GLFWwindow;

namespace earthrise::display {

/// Whether a window could be opened.
[[nodiscard]] bool has_display();

/// The connection to the desktop. One at a time, on the main thread.
class WindowSystem {
 public:
  /// Throws InputError if there is no display or no Vulkan driver that can draw to it.
  WindowSystem();
  ~WindowSystem();
  WindowSystem(const WindowSystem&) = delete;
  WindowSystem& operator=(const WindowSystem&) = delete;

  /// For `gpu::DeviceOptions`.
  [[nodiscard]] std::vector<std::string> vulkan_extensions() const;
  /// Hands what the user did to the windows.
  void poll() const;
};

struct WindowSpec {
  std::string title;
  glm::ivec2 size;
  /// A number from 1, or a name; empty for any.
  std::string monitor{};
  /// From that monitor's top left corner, or the desktop's.
  std::optional<glm::ivec2> position{};
  bool is_full_screen = false;
  bool has_border = true;
};

/// A desktop window and its mouse and keys. The system must outlive it.
class Window {
 public:
  /// Throws InputError.
  Window(const WindowSystem& system, const WindowSpec& spec);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// What the user did since the last call.
  [[nodiscard]] UserInput take_input();
  [[nodiscard]] bool close_requested() const;
  /// In pixels; 0 while minimised.
  [[nodiscard]] glm::ivec2 size() const;
  [[nodiscard]] bool is_full_screen() const { return windowed_.has_value(); }
  void toggle_full_screen();
  void show_pointer(bool is_shown);

  [[nodiscard]] GLFWwindow* handle() const { return window_; }

 private:
  struct Placement {
    glm::ivec2 corner;
    glm::ivec2 size;
  };
  static Window& of(GLFWwindow* window);
  void fill(GLFWmonitor* monitor);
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
