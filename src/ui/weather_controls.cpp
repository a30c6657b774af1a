#include "ui/weather_controls.h"

#include <imgui.h>

#include <algorithm>
#include <array>

namespace earthrise::ui {
namespace {
namespace forecasting {

struct Scale {
  float least;
  float most;
  const char* format;
  bool is_logarithmic = false;
};

std::optional<double> slider(const char* label, double value, const Scale& scale) {
  auto shown = static_cast<float>(value);
  if (!ImGui::SliderFloat(label, &shown, scale.least, scale.most, scale.format,
                          scale.is_logarithmic ? ImGuiSliderFlags_Logarithmic : 0))
    return {};
  return shown;
}

/// An empty one if it is off.
command::WeatherLayer layer_of(const command::Weather& weather, int number) {
  const auto found = std::ranges::find(weather.layer(), number, &command::WeatherLayer::number);
  return found != weather.layer().end() && (found->on() || !found->has_on()) ? *found
                                                                             : command::WeatherLayer();
}

/// Of the first layer.
void draw_cloud(const command::Weather& weather, command::Weather& change) {
  constexpr std::array types{"by height",    "altocumulus",   "altostratus",  "cirrocumulus",
                             "cirrostratus", "cirrus",        "cumulonimbus", "cumulus",
                             "nimbostratus", "stratocumulus", "stratus"};
  const command::WeatherLayer layer = layer_of(weather, 1);
  const double cover = layer.has_coverage() ? layer.coverage() : (layer.has_number() ? 0.5 : 0);
  const double base = layer.has_base() ? layer.base() : weather.elevation() + 1100;
  const double thickness = layer.thickness() > 0 ? layer.thickness() : 800;
  int type = layer.cloud_type();
  bool has_lightning = layer.lightning();

  const std::optional<double> new_cover = slider("Cloud cover", 100 * cover, {0, 100, "%.0f%%"});
  const bool has_new_type = ImGui::Combo("Type", &type, types.data(), types.size());
  const std::optional<double> new_base = slider("Base", base, {30, 12'000, "%.0f m", true});
  const std::optional<double> new_thickness = slider("Thickness", thickness, {50, 9000, "%.0f m", true});
  if (!ImGui::Checkbox("Lightning", &has_lightning) && !new_cover && !has_new_type && !new_base &&
      !new_thickness)
    return;

  command::Cloud& cloud = *change.add_cloud();
  cloud.set_cover(new_cover ? *new_cover / 100 : cover);
  cloud.set_type(static_cast<command::CloudType>(type));
  cloud.set_base(new_base.value_or(base));
  cloud.set_top(cloud.base() + new_thickness.value_or(thickness));
  cloud.set_lightning(has_lightning);
}

}  // namespace forecasting
}  // namespace

std::optional<command::Weather> draw_weather_controls(const command::Weather& weather) {
  using forecasting::layer_of;
  using forecasting::slider;
  command::Weather change;
  if (const auto it = slider("Visibility", weather.has_visibility() ? weather.visibility() : 110e3,
                             {50, 110e3, "%.0f m", true}))
    change.set_visibility(*it);
  if (const auto it = slider("Wind", weather.wind_speed(), {0, 40, "%.1f m/s"})) change.set_wind_speed(*it);
  if (const auto it = slider("Wind from", weather.wind_from(), {0, 360, "%.0f°"})) change.set_wind_from(*it);
  forecasting::draw_cloud(weather, change);
  if (const auto it = slider("Rain", layer_of(weather, 4).rate(), {0, 50, "%.1f mm/h"})) change.set_rain(*it);
  if (const auto it = slider("Snow", layer_of(weather, 5).rate(), {0, 5, "%.1f mm/h"})) change.set_snow(*it);
  if (const auto it = slider("Sea state", weather.sea().state(),
                             {0, 9, weather.sea().has_state() ? "%.1f" : "by the wind"}))
    change.mutable_sea()->set_state(*it);
  if (ImGui::Button("Clear weather")) change.set_reset(true);
  return change.ByteSizeLong() > 0 ? std::optional(change) : std::nullopt;
}

}  // namespace earthrise::ui
