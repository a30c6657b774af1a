#include "display/window.h"

#define GLFW_INCLUDE_VULKAN
#include <GLFW/glfw3.h>

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "core/text.h"
#include "gpu/instance.h"

namespace earthrise::display {
namespace {

// Letters go by their place on the keyboard, so that W, A, S and D keep their shape in every layout.
constexpr std::array<std::pair<int, Key>, 33> key_codes{{
    {GLFW_KEY_W, Key::w},
    {GLFW_KEY_A, Key::a},
    {GLFW_KEY_S, Key::s},
    {GLFW_KEY_D, Key::d},
    {GLFW_KEY_Q, Key::q},
    {GLFW_KEY_E, Key::e},
    {GLFW_KEY_LEFT, Key::left},
    {GLFW_KEY_RIGHT, Key::right},
    {GLFW_KEY_UP, Key::up},
    {GLFW_KEY_DOWN, Key::down},
    {GLFW_KEY_LEFT_SHIFT, Key::shift},
    {GLFW_KEY_RIGHT_SHIFT, Key::shift},
    {GLFW_KEY_1, Key::one},
    {GLFW_KEY_2, Key::two},
    {GLFW_KEY_3, Key::three},
    {GLFW_KEY_4, Key::four},
    {GLFW_KEY_5, Key::five},
    {GLFW_KEY_H, Key::h},
    {GLFW_KEY_N, Key::n},
    {GLFW_KEY_P, Key::p},
    {GLFW_KEY_R, Key::r},
    {GLFW_KEY_TAB, Key::tab},
    {GLFW_KEY_ESCAPE, Key::escape},
    {GLFW_KEY_ENTER, Key::enter},
    {GLFW_KEY_KP_ENTER, Key::enter},
    {GLFW_KEY_BACKSPACE, Key::backspace},
    {GLFW_KEY_DELETE, Key::del},
    {GLFW_KEY_HOME, Key::home},
    {GLFW_KEY_END, Key::end},
    {GLFW_KEY_F1, Key::f1},
    {GLFW_KEY_F2, Key::f2},
    {GLFW_KEY_F11, Key::f11},
    {GLFW_KEY_F12, Key::f12},
}};

std::string glfw_complaint() {
  const char* text = nullptr;
  glfwGetError(&text);
  return text != nullptr ? text : "no reason given";
}

/// The monitor that holds a point of the desktop, or else the first.
GLFWmonitor* monitor_at(glm::ivec2 point) {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (int i = 0; i < count; ++i) {
    glm::ivec2 corner;
    glfwGetMonitorPos(monitors[i], &corner.x, &corner.y);
    const GLFWvidmode& mode = *glfwGetVideoMode(monitors[i]);
    const glm::ivec2 within = point - corner;
    if (within.x >= 0 && within.y >= 0 && within.x < mode.width && within.y < mode.height) return monitors[i];
  }
  return glfwGetPrimaryMonitor();
}

/// Null for no name.
GLFWmonitor* monitor_named(const std::string& name) {
  if (name.empty()) return nullptr;
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  std::vector<std::string> known;
  for (int i = 0; i < count; ++i) {
    if (name == std::to_string(i + 1) || name == glfwGetMonitorName(monitors[i])) return monitors[i];
    known.push_back(fmt::format("{} ({})", i + 1, glfwGetMonitorName(monitors[i])));
  }
  throw InputError("this display has no monitor {}. Choose {}.", quote(name),
                   known.empty() ? "none" : join(known, "or"));
}

}  // namespace

bool has_display() {
  const bool found = glfwInit() == GLFW_TRUE;
  glfwTerminate();
  return found;
}

WindowSystem::WindowSystem() {
  if (glfwInit() != GLFW_TRUE) {
    throw InputError("there is no display to open a window on ({}). Set DISPLAY, or add --headless.",
                     glfw_complaint());
  }
  if (vulkan_extensions().empty()) {
    glfwTerminate();
    gpu::fail_for_want_of_driver("none can draw to a window");
  }
}

WindowSystem::~WindowSystem() { glfwTerminate(); }

std::vector<std::string> WindowSystem::vulkan_extensions() const {
  uint32_t count = 0;
  const char** names = glfwGetRequiredInstanceExtensions(&count);
  return {names, names + count};
}

void WindowSystem::poll() const { glfwPollEvents(); }

Window::Window(const WindowSystem& /*system*/, const WindowSpec& spec) {
  GLFWmonitor* monitor = monitor_named(spec.monitor);
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_DECORATED, spec.has_border ? GLFW_TRUE : GLFW_FALSE);
  window_ = glfwCreateWindow(spec.size.x, spec.size.y, spec.title.c_str(), nullptr, nullptr);
  if (window_ == nullptr)
    throw InputError("the window cannot be opened ({}). Give a smaller --size, or add --headless.",
                     glfw_complaint());
  glm::ivec2 corner(0);
  if (monitor != nullptr) glfwGetMonitorPos(monitor, &corner.x, &corner.y);
  corner += spec.position.value_or(glm::ivec2(0));
  if (monitor != nullptr || spec.position) glfwSetWindowPos(window_, corner.x, corner.y);
  glfwShowWindow(window_);
  if (spec.is_full_screen) fill(monitor);
  glfwSetWindowUserPointer(window_, this);
  glfwSetKeyCallback(window_,
                     [](GLFWwindow* w, int code, int, int action, int) { of(w).on_key(code, action); });
  glfwSetCharCallback(window_,
                      [](GLFWwindow* w, unsigned code) { of(w).input_.typed.emplace_back(char32_t{code}); });
  glfwSetMouseButtonCallback(
      window_, [](GLFWwindow* w, int button, int action, int) { of(w).on_button(button, action); });
  glfwSetCursorPosCallback(window_, [](GLFWwindow* w, double x, double y) { of(w).on_move(x, y); });
  glfwSetScrollCallback(window_,
                        [](GLFWwindow* w, double, double y) { of(w).input_.wheel += static_cast<float>(y); });
}

Window::~Window() { glfwDestroyWindow(window_); }

Window& Window::of(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

void Window::on_key(int code, int action) {
  const auto* found = std::ranges::find(key_codes, code, &std::pair<int, Key>::first);
  if (found == key_codes.end()) return;
  if (action != GLFW_RELEASE) input_.typed.emplace_back(found->second);
  if (action == GLFW_REPEAT) return;
  const auto key = static_cast<size_t>(found->second);
  input_.held_keys[key] = action == GLFW_PRESS;
  if (action == GLFW_PRESS) input_.pressed_keys[key] = true;
}

void Window::on_button(int button, int action) {
  if (button >= static_cast<int>(buttons_down_.size())) return;
  buttons_down_[button] = action == GLFW_PRESS;
  if (action == GLFW_PRESS) input_.buttons[button] = true;
  if (action == GLFW_PRESS && button == 0) input_.pressed_at = {input_.mouse_x, input_.mouse_y};
}

void Window::on_move(double x, double y) {
  if (std::ranges::count(buttons_down_, true) > 0) {
    input_.drag_x += static_cast<float>(x) - input_.mouse_x;
    input_.drag_y += static_cast<float>(y) - input_.mouse_y;
  }
  input_.mouse_x = static_cast<float>(x);
  input_.mouse_y = static_cast<float>(y);
}

UserInput Window::take_input() {
  return std::exchange(input_, {.held_keys = input_.held_keys,
                                .mouse_x = input_.mouse_x,
                                .mouse_y = input_.mouse_y,
                                .buttons = buttons_down_});
}

void Window::show_pointer(bool is_shown) {
  glfwSetInputMode(window_, GLFW_CURSOR, is_shown ? GLFW_CURSOR_NORMAL : GLFW_CURSOR_HIDDEN);
}

bool Window::close_requested() const { return glfwWindowShouldClose(window_) == GLFW_TRUE; }

glm::ivec2 Window::size() const {
  glm::ivec2 pixels(0);
  glfwGetFramebufferSize(window_, &pixels.x, &pixels.y);
  return pixels;
}

void Window::toggle_full_screen() {
  if (!windowed_) return fill(nullptr);
  glfwSetWindowMonitor(window_, nullptr, windowed_->corner.x, windowed_->corner.y, windowed_->size.x,
                       windowed_->size.y, 0);
  windowed_.reset();
}

/// Null for the one that it is on.
void Window::fill(GLFWmonitor* monitor) {
  Placement now{};
  glfwGetWindowPos(window_, &now.corner.x, &now.corner.y);
  glfwGetWindowSize(window_, &now.size.x, &now.size.y);
  if (monitor == nullptr) monitor = monitor_at(now.corner + now.size / 2);
  if (monitor == nullptr) return;
  const GLFWvidmode& mode = *glfwGetVideoMode(monitor);
  glfwSetWindowMonitor(window_, monitor, 0, 0, mode.width, mode.height, mode.refreshRate);
  windowed_ = now;
}

}  // namespace earthrise::display
