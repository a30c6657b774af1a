#include "ui/timeline.h"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace earthrise::ui {
namespace {

/// The next power of two, up or down.
double stepped_speed(double speed, int step) {
  const double power = std::log2(speed);
  return std::exp2(std::clamp((step > 0 ? std::floor(power) : std::ceil(power)) + step, -7.0, 10.0));
}

std::string clock_face(double seconds) {
  const int64_t ms = std::llround(1000 * seconds);
  const int64_t minutes = ms / 60'000;
  const std::string rest = fmt::format("{:02}.{:03}", ms / 1000 % 60, ms % 1000);
  return minutes < 60 ? fmt::format("{}:{}", minutes, rest)
                      : fmt::format("{}:{:02}:{}", minutes / 60, minutes % 60, rest);
}

void draw_speed_buttons(const Playhead& playhead, PlayheadChange& change) {
  if (ImGui::Button("-")) change.speed = stepped_speed(playhead.speed, -1);
  ImGui::SameLine(0, 2);
  if (ImGui::Button(fmt::format("x{:.4g}###speed", playhead.speed).c_str(), {72, 0})) change.speed = 1;
  ImGui::SameLine(0, 2);
  if (ImGui::Button("+")) change.speed = stepped_speed(playhead.speed, 1);
}

}  // namespace

PlayheadChange playhead_keys(const UserInput& input, Playhead playhead) {
  constexpr double leap = 5;
  PlayheadChange change;
  const auto go_to = [&](double time) {
    change.time = playhead.time = std::clamp(time, 0.0, playhead.length);
  };
  for (const Keystroke& stroke : input.typed) {
    const auto is = [&](std::u32string_view any) {
      return std::holds_alternative<char32_t>(stroke) && any.find(std::get<char32_t>(stroke)) != any.npos;
    };
    if (is(U" ")) change.is_paused = playhead.is_paused = !playhead.is_paused;
    if (is(U"jJlL")) go_to(playhead.time + (is(U"jJ") ? -leap : leap));
    if (is(U"-+=")) change.speed = playhead.speed = stepped_speed(playhead.speed, is(U"-") ? -1 : 1);
    if (stroke == Keystroke(Key::home)) go_to(0);
    if (stroke == Keystroke(Key::end)) go_to(playhead.length);
    if (!is(U",.")) continue;
    const double frame = std::min(playhead.speed, 1.0) / 60;
    go_to(playhead.time + (is(U",") ? -frame : frame));
    change.is_paused = playhead.is_paused = true;
  }
  return change;
}

PlayheadChange draw_timeline(const Playhead& playhead, float margin) {
  const ImVec2 picture = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({margin, picture.y - margin - timeline_height});
  ImGui::SetNextWindowSize({picture.x - 2 * margin, timeline_height});
  PlayheadChange change;
  if (ImGui::Begin("Timeline", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) {
    if (ImGui::Button(playhead.is_paused ? "Play###play" : "Pause###play", {50, 0}))
      change.is_paused = !playhead.is_paused;
    ImGui::SameLine();
    draw_speed_buttons(playhead, change);
    ImGui::SameLine();
    const std::string shown = fmt::format("{} / {}{}", clock_face(playhead.time), clock_face(playhead.length),
                                          playhead.is_seeking ? " ..." : "");
    constexpr double start = 0;
    double time = playhead.time;
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderScalar("##time", ImGuiDataType_Double, &time, &start, &playhead.length, shown.c_str(),
                        ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    if (ImGui::IsItemActive()) change.time = time;
  }
  ImGui::End();
  return change;
}

}  // namespace earthrise::ui
