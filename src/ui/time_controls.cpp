#include "ui/time_controls.h"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

namespace earthrise::ui {
namespace {

constexpr float controls_left = 84;
constexpr int seconds_a_day = 86400;

constexpr std::array<std::pair<Key, ImGuiKey>, 8> editing_keys{{{Key::left, ImGuiKey_LeftArrow},
                                                                {Key::right, ImGuiKey_RightArrow},
                                                                {Key::home, ImGuiKey_Home},
                                                                {Key::end, ImGuiKey_End},
                                                                {Key::backspace, ImGuiKey_Backspace},
                                                                {Key::del, ImGuiKey_Delete},
                                                                {Key::enter, ImGuiKey_Enter},
                                                                {Key::escape, ImGuiKey_Escape}}};

bool is_for_text(const Keystroke& stroke) {
  const Key* key = std::get_if<Key>(&stroke);
  return key == nullptr || std::ranges::count(editing_keys, *key, &std::pair<Key, ImGuiKey>::first) > 0;
}

void start_row(const char* label) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", label);
  ImGui::SameLine(controls_left);
}

/// Returns whether it is being held.
bool slider_row(const char* label, int& value, int last, const std::string& shown) {
  start_row(label);
  ImGui::PushID(label);
  ImGui::SetNextItemWidth(-1);
  ImGui::SliderInt("##slider", &value, 0, last, shown.c_str(),
                   ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
  ImGui::PopID();
  return ImGui::IsItemActive();
}

}  // namespace

void TimeControls::take_keys(const UserInput& input) {
  ImGuiIO& io = ImGui::GetIO();
  bool key_was_down = false;
  for (const auto& [key, imgui_key] : editing_keys) {
    io.KeyMap[imgui_key] = static_cast<int>(key);
    key_was_down |= std::exchange(io.KeysDown[static_cast<int>(key)], false);
  }
  std::ranges::copy_if(input.typed, std::back_inserter(waiting_), is_for_text);
  // What is typed in the frame of a click may be meant for the field that it opens.
  if (!std::exchange(typing_, false) && !io.WantTextInput) {
    if (!input.buttons[0] || io.MouseDownDuration[0] >= 0) waiting_.clear();
    return;
  }
  // ImGui sees only the keys' state in each frame, so a key needs a frame of its own, and another to come up.
  bool any_characters = false;
  for (; !waiting_.empty() && std::holds_alternative<char32_t>(waiting_.front()); waiting_.pop_front()) {
    io.AddInputCharacter(std::get<char32_t>(waiting_.front()));
    any_characters = true;
  }
  if (waiting_.empty() || any_characters || key_was_down) return;
  io.KeysDown[static_cast<int>(std::get<Key>(waiting_.front()))] = true;
  waiting_.pop_front();
}

TimeChange TimeControls::draw(Utc utc, double rate) {
  TimeChange change;
  if (rate != 0) speed_ = rate;
  draw_field(utc, change);
  ImGui::SameLine();
  if (ImGui::Button(rate == 0 ? "Run###run" : "Stop###run", {44, 0})) change.rate = rate == 0 ? speed_ : 0;
  draw_speed(rate, change);
  if (misread_) ImGui::TextColored({1, 0.72F, 0.3F, 1}, "That is no time. Write it like 2026-06-21 18:00.");
  draw_sliders(utc, change);
  return change;
}

void TimeControls::draw_field(Utc utc, TimeChange& change) {
  // While the field is open, ImGui edits a copy of its own.
  text_ = {};
  to_string(utc).copy(text_.data(), text_.size() - 1);
  start_row("UTC");
  ImGui::SetNextItemWidth(180);
  const bool entered =
      ImGui::InputText("##utc", text_.data(), text_.size(),
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  typing_ = ImGui::IsItemActive();
  if (entered) change.utc = parse_utc(text_.data());
  if (entered || typing_) misread_ = entered && !change.utc;
}

void TimeControls::draw_speed(double rate, TimeChange& change) {
  const double before = speed_;
  bool backwards = speed_ < 0;
  ImGui::SameLine();
  if (ImGui::Checkbox("Backwards", &backwards)) speed_ = -speed_;
  start_row(fmt::format("x {:g}", std::abs(speed_)).c_str());
  for (const int speed : {1, 10, 60, 600, 3600, seconds_a_day}) {
    if (speed > 1) ImGui::SameLine();
    if (ImGui::RadioButton(std::to_string(speed).c_str(), std::abs(speed_) == speed))
      speed_ = std::copysign(speed, speed_);
  }
  if (speed_ != before && rate != 0) change.rate = speed_;
}

void TimeControls::draw_sliders(Utc utc, TimeChange& change) {
  namespace chrono = std::chrono;
  const Utc from = grabbed_at_.value_or(utc);
  const chrono::sys_days today(chrono::days(std::llround(std::floor(from.seconds / seconds_a_day))));
  const chrono::year year = chrono::year_month_day(today).year();
  const chrono::sys_days new_year(year / 1 / 1);
  const auto seconds_at = [](chrono::sys_days day) {
    return static_cast<double>(day.time_since_epoch().count()) * seconds_a_day;
  };
  auto second = static_cast<int>(from.seconds - seconds_at(today));
  auto day = static_cast<int>((today - new_year).count());

  const std::string now = to_string(utc);
  const size_t split = now.find('T');
  const bool hour_held = slider_row("Hour", second, seconds_a_day - 1, now.substr(split + 1, 5));
  const bool day_held = slider_row("Day", day, year.is_leap() ? 365 : 364, now.substr(0, split));
  grabbed_at_.reset();
  if (!hour_held && !day_held) return;
  grabbed_at_ = from;
  change.utc = Utc{seconds_at(new_year + chrono::days(day)) + second};
}

}  // namespace earthrise::ui
