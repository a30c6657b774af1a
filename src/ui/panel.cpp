#include "ui/panel.h"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace earthrise::ui {
namespace {

constexpr float panel_width = 430;
constexpr float panel_margin = 10;

void show(const std::string& text) { ImGui::TextUnformatted(text.data(), text.data() + text.size()); }

void show_field(const char* label, const std::string& value) {
  ImGui::TextDisabled("%s", label);
  ImGui::SameLine(84);
  ImGui::PushTextWrapPos();
  show(value);
  ImGui::PopTextWrapPos();
}

void apply_style() {
  ImGui::StyleColorsDark();
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowRounding = 5;
  style.FrameRounding = 3;
  style.WindowBorderSize = 0;
  style.Colors[ImGuiCol_WindowBg] = {0.04F, 0.05F, 0.07F, 0.78F};
  style.Colors[ImGuiCol_TextDisabled] = {0.62F, 0.67F, 0.74F, 1};
  style.Colors[ImGuiCol_TableHeaderBg] = {1, 1, 1, 0.06F};
  style.Colors[ImGuiCol_PlotLines] = {0.55F, 0.8F, 1, 1};
  for (const ImGuiCol part : {ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed}) {
    style.Colors[part] = {0.06F, 0.12F, 0.24F, 0.9F};
  }
  for (const ImGuiCol part : {ImGuiCol_Header, ImGuiCol_Button, ImGuiCol_FrameBg}) {
    style.Colors[part] = {0.3F, 0.45F, 0.7F, 0.3F};
  }
}

void show_view(const PanelState& state, PanelResult& result) {
  constexpr std::array names{"Cockpit", "Chase", "Orbit", "Free", "Walk"};
  for (size_t i = 0; i < names.size(); ++i) {
    const auto mode = static_cast<CameraMode>(i);
    if (i > 0) ImGui::SameLine();
    if (ImGui::RadioButton(names[i], state.camera == mode)) result.camera = mode;
  }
  result.screenshot = ImGui::Button("Screenshot");
  ImGui::SameLine();
  result.toggle_full_screen = ImGui::Button("Full screen");
  ImGui::SameLine();
  result.edit.toggles |= ImGui::Button("Edit");
  if (bool is_on = state.headlamp; state.camera == CameraMode::walk) {
    ImGui::SameLine();
    result.toggle_headlamp = ImGui::Checkbox("Headlamp", &is_on);
  }
  if (state.can_save) {
    result.save_recording = ImGui::Button("Save recording");
    ImGui::SameLine();
    result.save_video = ImGui::Button("Save video");
  }
  const auto& [lat, lon] = state.eye;
  show_field("Eye", state.has_planet ? fmt::format("{:.5f}°, {:.5f}°, {:.0f} m", lat, lon, state.eye_height)
                                     : fmt::format("{:.3f}, {:.3f}, {:.3f} m", lat, lon, state.eye_height));
}

void show_terrains(const PanelState& state, PanelResult& result) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("Terrain");
  ImGui::SameLine(84);
  ImGui::SetNextItemWidth(-1);
  if (!ImGui::BeginCombo("##terrain", state.terrains.at(state.terrain).c_str())) return;
  for (size_t i = 0; i < state.terrains.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    if (ImGui::Selectable("##choice", i == state.terrain)) result.terrain = i;
    ImGui::SameLine(0, 0);
    show(state.terrains[i]);
    ImGui::PopID();
  }
  ImGui::EndCombo();
}

/// Returns whether the row was clicked.
bool show_entity(const PanelState::Entity& entity, bool followed, bool has_planet) {
  ImGui::TableNextColumn();
  const bool clicked = ImGui::Selectable("##row", followed, ImGuiSelectableFlags_SpanAllColumns);
  ImGui::SameLine(0, 0);
  show(entity.name);
  for (const std::string& cell :
       {entity.index >= 0 && entity.index < 10'000 ? std::to_string(entity.index) : "-",
        fmt::format("{:.4f}", entity.where.lat), fmt::format("{:.4f}", entity.where.lon),
        fmt::format("{:.{}f}", entity.height, has_planet ? 0 : 3),
        fmt::format("{:03}", std::lround(entity.heading) % 360), fmt::format("{:.0f}", entity.speed)}) {
    ImGui::TableNextColumn();
    show(cell);
  }
  return clicked;
}

void show_entities(const PanelState& state, PanelResult& result) {
  const int count = static_cast<int>(state.entities.size());
  if (count == 0) {
    ImGui::TextDisabled("The scene has none.");
    return;
  }
  struct Column {
    const char* title;
    int characters;
  };
  std::array<Column, 6> columns{{{"#", 4}, {"Lat", 8}, {"Lon", 9}, {"m", 6}, {"Hdg", 3}, {"m/s", 4}}};
  if (!state.has_planet)
    std::ranges::copy(std::array<Column, 4>{{{"#", 1}, {"x", 8}, {"y", 8}, {"z", 7}}}, columns.begin());
  const float height = (std::min(count, 8) + 1) * ImGui::GetTextLineHeightWithSpacing() + 2;
  if (!ImGui::BeginTable("entities", 1 + columns.size(), ImGuiTableFlags_ScrollY, {0, height})) return;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn("Name", ImGuiTableColumnFlags_WidthStretch);
  for (const Column& column : columns) {
    ImGui::TableSetupColumn(column.title, ImGuiTableColumnFlags_WidthFixed,
                            column.characters * ImGui::CalcTextSize("0").x);
  }
  ImGui::TableHeadersRow();
  ImGuiListClipper visible;
  visible.Begin(count);
  while (visible.Step()) {
    for (int row = visible.DisplayStart; row < visible.DisplayEnd; ++row) {
      ImGui::PushID(row);
      if (show_entity(state.entities[row], state.followed == static_cast<size_t>(row), state.has_planet))
        result.follow = row;
      ImGui::PopID();
    }
  }
  ImGui::EndTable();
}

void show_links(const PanelState& state) {
  if (state.links.empty()) {
    ImGui::TextDisabled("Not listening. Add --listen, or <connect> in the scene.");
    return;
  }
  for (const PanelState::Link& link : state.links) {
    show(link.address);
    ImGui::SameLine();
    if (!link.seconds_since_last) {
      ImGui::TextDisabled("waiting for a host");
    } else if (*link.seconds_since_last < 1) {
      ImGui::TextColored({0.45F, 0.9F, 0.5F, 1}, "%s",
                         fmt::format("live, {} datagrams", link.datagrams).c_str());
    } else {
      ImGui::TextColored({1, 0.72F, 0.3F, 1}, "silent for %.0f s", *link.seconds_since_last);
    }
  }
  show_field("Datagrams", fmt::format("{} received, {} rejected", state.received, state.rejected));
}

void show_frames(const PanelState& state) {
  if (!state.frame_ms.empty()) {
    std::vector<float> sorted = state.frame_ms;
    std::ranges::sort(sorted);
    const float median = sorted[sorted.size() / 2];
    const float p99 = sorted[sorted.size() * 99 / 100];
    ImGui::PlotLines("##frames", state.frame_ms.data(), static_cast<int>(sorted.size()), 0, nullptr, 0,
                     std::max(2 * median, 1.2F * p99), {ImGui::GetContentRegionAvail().x, 40});
    show_field("Frame", fmt::format("{:.1f} ms median, {:.1f} ms p99", median, p99));
  }
  if (state.latency_ms) show_field("Latency", fmt::format("{:.1f} ms, datagram to frame", *state.latency_ms));
  show_field("Tiles", fmt::format("{} drawn, {} loading, {} MiB", state.tiles_drawn, state.tiles_loading,
                                  state.memory_bytes >> 20U));
  show_field("Quality", state.quality);
  show_field("Device", state.device);
}

void show_keys(bool is_replay) {
  if (is_replay) {
    show_field("Space", "pause, play");
    show_field("J L", "5 seconds back, on");
    show_field(", .", "one frame back, on");
    show_field("Home End", "the start, the end");
    show_field("- +", "slower, faster");
  }
  show_field("1 2 3 4", "cockpit, chase, orbit, free camera");
  show_field("5, H", "walk; switch the walker's headlamp");
  show_field("N, Tab", "follow the next entity");
  show_field("Drag", "look around, or orbit");
  show_field("Wheel", "zoom, or the speed of flying or walking");
  show_field("W A S D", "move, as do the arrows; Shift is faster");
  show_field("Q E", "sink, climb");
  show_field("R. click", "set a part's slider to 0");
  show_field("P, R", "next test pattern; recentre a headset");
  show_field("F1", "hide this panel");
  show_field("F2", "edit the scene, or design a path");
  show_field("F11 F12", "full screen, screenshot");
  show_field("Esc", "quit");
}

media::DrawList to_draw_list(const ImDrawData& data) {
  media::DrawList out;
  const auto within = [](float value, float size) { return static_cast<int>(std::clamp(value, 0.0F, size)); };
  for (int i = 0; i < data.CmdListsCount; ++i) {
    const ImDrawList& list = *data.CmdLists[i];
    const auto first_vertex = static_cast<uint32_t>(out.vertices.size());
    for (const ImDrawVert& vertex : list.VtxBuffer) {
      out.vertices.push_back({vertex.pos.x, vertex.pos.y, vertex.uv.x, vertex.uv.y,
                              std::bit_cast<std::array<uint8_t, 4>>(vertex.col)});
    }
    for (const ImDrawCmd& command : list.CmdBuffer) {
      const ImVec4& rect = command.ClipRect;
      const std::array clip{within(rect.x, data.DisplaySize.x), within(rect.y, data.DisplaySize.y),
                            within(rect.z, data.DisplaySize.x), within(rect.w, data.DisplaySize.y)};
      if (command.ElemCount == 0 || clip[2] <= clip[0] || clip[3] <= clip[1]) continue;
      out.batches.push_back({static_cast<uint32_t>(out.indices.size()), command.ElemCount, clip});
      for (uint32_t k = 0; k < command.ElemCount; ++k) {
        out.indices.push_back(first_vertex + list.IdxBuffer.Data[command.IdxOffset + k]);
      }
    }
  }
  return out;
}

}  // namespace

double share_beside_panel(int width) {
  const double share = 1 - (panel_width + panel_margin) / static_cast<double>(width);
  return share >= 0.4 ? share : 1;
}

Panel::Panel() : context_(ImGui::CreateContext(), ImGui::DestroyContext) {
  ImGui::SetCurrentContext(context_.get());
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.LogFilename = nullptr;
  apply_style();
  media::Image atlas;
  unsigned char* pixels = nullptr;
  io.Fonts->GetTexDataAsRGBA32(&pixels, &atlas.width, &atlas.height);
  atlas.rgba.assign(pixels, pixels + size_t{4} * atlas.width * atlas.height);
  atlas_ = std::make_shared<const media::Image>(std::move(atlas));
}

void Panel::draw_status(const PanelState& state, int height, PanelResult& result) {
  constexpr float tab_width = 110;
  if (state.is_in_the_way && !std::exchange(has_made_way_, true)) ImGui::SetNextWindowCollapsed(true);
  const bool is_tab = has_made_way_ && is_folded_;
  const float width = is_tab ? tab_width : panel_width;
  ImGui::SetNextWindowPos(
      {is_tab && !state.edit ? ImGui::GetIO().DisplaySize.x - panel_margin - width : panel_margin,
       panel_margin});
  const float taken = 2 * panel_margin + (state.playhead ? timeline_height + panel_margin : 0);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(height - taken, 0.0F)});
  is_folded_ =
      !ImGui::Begin("Earthrise", nullptr, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
  if (!is_folded_) {
    show_view(state, result);
    if (state.terrains.size() > 1) show_terrains(state, result);
    const ImGuiTreeNodeFlags usually_open =
        state.is_showroom || !state.has_planet ? 0 : ImGuiTreeNodeFlags_DefaultOpen;
    if (state.has_planet && ImGui::CollapsingHeader("Time", usually_open))
      result.time = time_.draw(state.utc, state.time_rate);
    if (state.weather && ImGui::CollapsingHeader("Weather"))
      result.weather = draw_weather_controls(*state.weather);
    if (ImGui::CollapsingHeader("Entities", usually_open)) show_entities(state, result);
    if (!state.knobs.empty() &&
        ImGui::CollapsingHeader("Parts", state.is_showroom ? ImGuiTreeNodeFlags_DefaultOpen : 0))
      result.model = draw_model_controls(state.knobs);
    if (!state.playhead &&
        ImGui::CollapsingHeader("Links",
                                state.entities.empty() ? ImGuiTreeNodeFlags_DefaultOpen : usually_open))
      show_links(state);
    if (!state.nodes.empty() && ImGui::CollapsingHeader("Cluster", ImGuiTreeNodeFlags_DefaultOpen)) {
      for (const auto& [name, doing] : state.nodes) show(fmt::format("{}: {}", name, doing));
    }
    if (ImGui::CollapsingHeader("Frames", usually_open)) show_frames(state);
    if (ImGui::CollapsingHeader("Keys")) show_keys(state.playhead.has_value());
  }
  ImGui::End();
  if (state.playhead) result.playhead = draw_timeline(*state.playhead, panel_margin);
}

PanelResult Panel::draw(const UserInput& input, int width, int height, double dt, const PanelState& state) {
  ImGui::SetCurrentContext(context_.get());
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = ImVec2(width, height);
  io.DeltaTime = std::max(dt, 1e-4);
  io.MousePos = {input.mouse_x, input.mouse_y};
  io.MouseWheel = input.wheel;
  std::ranges::copy(input.buttons, io.MouseDown);
  time_.take_keys(input);

  PanelResult result;
  ImGui::NewFrame();
  if (state.edit) result.edit = draw_edit_controls(*state.edit, panel_margin);
  if (state.is_shown) draw_status(state, height, result);
  ImGui::Render();

  result.overlay = to_draw_list(*ImGui::GetDrawData());
  result.overlay.atlas = atlas_;
  result.mouse_captured = io.WantCaptureMouse;
  result.keys_captured = time_.typing() || io.WantTextInput;
  return result;
}

}  // namespace earthrise::ui
