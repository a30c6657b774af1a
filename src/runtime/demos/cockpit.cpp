#include <numbers>

#include "runtime/demos/parts.h"
#include "runtime/demos/runway.h"

namespace earthrise::runtime {
namespace {
namespace flying_blind {

/// A wide circuit round the valley's runway, which passes low over the ridges.
glm::dvec3 path(int index, double time) {
  constexpr double lap_seconds = 420;
  const double angle =
      2 * std::numbers::pi * (time + 30) / lap_seconds * (index == 2 ? -0.8 : 1) + 0.42 * index;
  const double size = 1 - 0.18 * index;
  return {from_runway(9000 * size * std::sin(angle - 1.2), 5200 * size * std::cos(angle - 1.2)),
          1010 + 260 * index + 130 * std::sin(2 * angle)};
}

std::vector<command::HostPose> poses_at(double time) {
  std::vector<command::HostPose> poses(3);
  for (int index = 0; index < 3; ++index)
    poses[index] = flying(index, threshold, std::bind_front(path, index), time);
  return poses;
}

void add(scene::Scene& scene, std::string_view kind, Words words) {
  set_words(command::open_group(scene.commands.emplace_back(), kind), words);
}

void add_panel(scene::Scene& scene) {
  add(scene, "overlay",
      {{"name", "panel"},
       {"fit", "width"},
       {"anchor", "0,1"},
       {"align", "0,1"},
       {"size", "1,0.232"},
       {"fill", "#181b20"}});
  const auto put = [&](const std::string& name, const std::string& type, Words words) {
    add(scene, "overlay", words);
    set_words(*scene.commands.back().mutable_overlay(),
              {{"name", name}, {"type", type}, {"parent", "panel"}});
  };
  put("glare-shield", "rectangle", {{"at", "0,-0.003"}, {"size", "1,0.006"}, {"fill", "#08090a"}});
  put("pfd", "pfd", {{"at", "0.006,0.008"}, {"size", "0.19,0.19"}, {"signal", "N1 L,N1 R"}});
  put("vision", "synthetic-vision", {{"at", "0.202,0.008"}, {"size", "0.222,0.19"}});
  put("map", "map",
      {{"at", "0.43,0.008"}, {"size", "0.19,0.19"}, {"scheme", "honeywell"}, {"range", "18520"}});
  put("radar", "radar",
      {{"at", "0.626,0.008"}, {"size", "0.19,0.19"}, {"range", "18520"}, {"sector", "100"}, {"tilt", "-3"}});
  put("tail", "image", {{"at", "0.822,0.008"}, {"size", "0.172,0.097"}, {"texture", "tail"}});
  put("scope", "scope",
      {{"at", "0.822,0.11"}, {"size", "0.172,0.088"}, {"signal", "terrain-clearance"}, {"seconds", "60"}});
  const auto slider = [&](const std::string& signal, const std::string& text, const std::string& at,
                          Words words) {
    put(signal + "-slider", "slider", words);
    set_words(*scene.commands.back().mutable_overlay(),
              {{"signal", signal}, {"text", text}, {"at", at}, {"size", "0.125,0.03"}});
  };
  slider("N1 L", "N1 left {N1 L:.0f}%", "0.004,0.2", {{"limits", "20,105"}, {"value", "86.5"}});
  slider("N1 R", "N1 right {N1 R:.0f}%", "0.134,0.2", {{"limits", "20,105"}, {"value", "85.8"}});
  slider("map.range", "Map {map.range*0.00054:.0f} NM", "0.43,0.2",
         {{"limits", "3704,74080"}, {"step", "3704"}, {"value", "18520"}});
  slider("radar.tilt", "Tilt {radar.tilt:+.1f}°", "0.6,0.2",
         {{"limits", "-15,15"}, {"step", "0.5"}, {"value", "-3"}});
  slider("radar.gain", "Gain {radar.gain:+.0f} dB", "0.73,0.2",
         {{"limits", "-20,20"}, {"step", "1"}, {"value", "0"}});
  put("declutter", "check-box",
      {{"at", "0.29,0.206"}, {"size", "0.1,0.018"}, {"signal", "hud.hidden"}, {"text", "Stow the HUD"}});
  put("clock", "text",
      {{"at", "0.99,0.215"},
       {"align", "1,0.5"},
       {"text-size", "0.0105"},
       {"text", "{own.lat:.3f}°, {own.lon:.3f}°"}});
}

}  // namespace flying_blind
}  // namespace

void add_cockpit_displays(scene::Scene& scene) {
  using flying_blind::add;
  add(scene, "terrain-warning", {{"on", "true"}});
  add(scene, "camera",
      {{"name", "tail"},
       {"parent", "own"},
       {"offset", "-32,0,-12"},
       {"rot", "0,-16,0"},
       {"fov", "70"},
       {"hidden", "true"}});
  add(scene, "texture", {{"name", "tail"}, {"camera", "tail"}, {"size", "288x162"}});
  add(scene, "overlay", {{"name", "hud"}, {"type", "hud"}, {"fov", "26"}});
  flying_blind::add_panel(scene);
}

Demo cockpit_demo() {
  Demo demo{.scene = packaged_earth("2026-09-26T14:10:00Z", 0),
            .follow = ui::CameraMode::cockpit,
            .poses_at = flying_blind::poses_at};
  add_airfield(demo.scene, 3);
  for (const command::HostPose& pose : demo.poses_at(0))
    add_aircraft(demo.scene, pose.index == 0 ? "own" : fmt::format("traffic-{}", pose.index), pose);
  set_words(*demo.scene.commands.emplace_back().mutable_weather()->add_cloud(),
            {{"type", "cumulus"}, {"cover", "0.06"}, {"base", "2300"}, {"top", "2900"}});
  add_cockpit_displays(demo.scene);
  // A pilot looks a little down over the panel.
  set_words(*demo.scene.commands.emplace_back().mutable_view(),
            {{"number", "0"}, {"x", "13.2"}, {"y", "-0.5"}, {"z", "-1.1"}, {"pitch", "-9"}});
  return demo;
}

}  // namespace earthrise::runtime
