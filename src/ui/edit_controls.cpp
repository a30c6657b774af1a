#include "ui/edit_controls.h"

#include <imgui.h>

#include <array>

namespace earthrise::ui {
namespace {
namespace tooling {

using Action = EditChange::Action;

void button(const char* label, Action action, bool is_enabled, EditChange& change) {
  ImGui::BeginDisabled(!is_enabled);
  if (ImGui::Button(label)) change.action = action;
  ImGui::EndDisabled();
}

bool slider(const char* label, double& value, double least, double most, const char* format) {
  return ImGui::SliderScalar(label, ImGuiDataType_Double, &value, &least, &most, format);
}

void draw_handle(Handle handle, EditChange& change) {
  constexpr double slowest = 0;
  constexpr double fastest = 1e4;
  ImGui::TextUnformatted(handle.title.c_str());
  const auto step = static_cast<float>(std::abs(handle.height) > 20 ? 0.5 : 0.02);
  bool is_changed =
      ImGui::DragScalar("Height", ImGuiDataType_Double, &handle.height, step, nullptr, nullptr, "%.2f m");
  bool is_turned = slider("Heading", handle.attitude.heading, 0, 360, "%.0f°");
  is_turned |= slider("Pitch", handle.attitude.pitch, -89, 89, "%.0f°");
  is_turned |= slider("Roll", handle.attitude.roll, -180, 180, "%.0f°");
  if (handle.faces_ahead) {
    handle.faces_ahead = *handle.faces_ahead && !is_turned;
    is_changed |= ImGui::Checkbox("Face along the path", &*handle.faces_ahead);
  }
  if (handle.speed)
    is_changed |= ImGui::SliderScalar("Speed", ImGuiDataType_Double, &*handle.speed, &slowest, &fastest,
                                      "%.1f m/s", ImGuiSliderFlags_Logarithmic);
  if (is_changed || is_turned) change.handle = handle;
}

void draw_path(const EditState& state, EditChange& change) {
  constexpr std::array curves{"B-spline", "cubic spline", "Bézier", "polyline"};
  EditState::Path path = state.path;
  ImGui::SameLine();
  button("Undo", Action::undo, path.can_undo, change);
  ImGui::SameLine();
  button("Redo", Action::redo, path.can_redo, change);
  button("Add the view", Action::insert, true, change);
  ImGui::SameLine();
  button("<", Action::previous, state.handle.has_value(), change);
  ImGui::SameLine();
  button(">", Action::next, state.handle.has_value(), change);
  if (ImGui::Combo("Curve", &path.curve, curves.data(), curves.size())) change.curve = path.curve;
  if (ImGui::Checkbox("Closed", &path.is_closed)) change.is_closed = path.is_closed;
  ImGui::SameLine();
  if (ImGui::Checkbox("Play the preview", &path.plays)) change.plays = path.plays;
}

void draw_tools(const EditState& state, EditChange& change) {
  constexpr std::array names{"Read", "Move", "Model", "Light", "Path"};
  for (size_t n = 0; n < names.size(); ++n) {
    if (n > 0) ImGui::SameLine(0, 5);
    if (ImGui::RadioButton(names[n], state.tool == static_cast<Tool>(n))) change.tool = static_cast<Tool>(n);
  }
  if (state.tool == Tool::inspect) return;
  button(state.tool == Tool::path ? "Save path" : "Save scene", Action::save, state.is_unsaved, change);
  ImGui::SameLine();
  button("Remove", Action::remove, state.handle.has_value(), change);
  if (state.tool == Tool::path) draw_path(state, change);
  std::array<char, 256> model{};
  state.model.copy(model.data(), model.size() - 1);
  if (state.tool == Tool::model && ImGui::InputText("File", model.data(), model.size()))
    change.model = model.data();
  if (state.handle) draw_handle(*state.handle, change);
}

}  // namespace tooling
}  // namespace

EditChange draw_edit_controls(const EditState& state, float margin) {
  constexpr float width = 310;
  constexpr std::array hints{"Click to read a place.", "Drag a model or a light.", "Click to place a model.",
                             "Click to place a lamp.",
                             "Click to add a point. Drag one to move it; with Shift, up and down."};
  EditChange change;
  bool is_open = true;
  ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - margin - width, margin});
  ImGui::SetNextWindowSize({width, 0});
  if (ImGui::Begin("Edit", &is_open, ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize)) {
    if (state.can_change) tooling::draw_tools(state, change);
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("%s", hints.at(static_cast<size_t>(state.tool)));
    if (state.tool == Tool::inspect && !state.reading.empty()) ImGui::TextUnformatted(state.reading.c_str());
    if (!state.problem.empty()) ImGui::TextColored({1, 0.72F, 0.3F, 1}, "%s", state.problem.c_str());
    ImGui::PopTextWrapPos();
  }
  ImGui::End();
  change.toggles = !is_open;
  change.is_held = ImGui::IsAnyItemActive();
  return change;
}

}  // namespace earthrise::ui
