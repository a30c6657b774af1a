#include "cli/info_calibration.h"

#include "optics/channels/sources.h"
#include "optics/mpcdi/read.h"

namespace earthrise::cli {

nlohmann::ordered_json describe_channels(std::span<const optics::SharedChannel> channels) {
  using Json = nlohmann::ordered_json;
  const auto tidy = [](double number) { return std::round(number * 1e4) / 1e4 + 0.0; };
  const auto size_of = [](const optics::BlendMap& map) {
    return map.halves.empty() ? Json() : Json{map.size.x, map.size.y};
  };
  Json list = Json::array();
  for (const optics::SharedChannel& channel : channels) {
    const optics::Sources sources(channel);
    Json& each = list.emplace_back(Json{{"name", channel->name},
                                        {"size", {channel->size.x, channel->size.y}},
                                        {"warped", !sources.is_rectangle()},
                                        {"arcminutes_a_pixel", tidy(60 * glm::degrees(sources.step()))}});
    if (const std::optional<optics::View> view = sources.frustum()) {
      const Attitude look = attitude_of(view->eye.parent_from_body);
      each["rot"] = {tidy(std::remainder(look.heading, 360)), tidy(look.pitch), tidy(look.roll)};
      for (const double tangent :
           {view->frustum.left, view->frustum.right, view->frustum.bottom, view->frustum.top})
        each["frustum"].push_back(tidy(glm::degrees(std::atan(tangent))));
    }
    if (const optics::Blend* blend = channel->blend.get())
      each.update({{"alpha", size_of(blend->alpha)},
                   {"beta", size_of(blend->beta)},
                   {"gamma", blend->encode_gamma},
                   {"colour_tables", blend->has_tables()}});
  }
  return list;
}

nlohmann::ordered_json describe_calibration(const std::filesystem::path& file) {
  command::Calibration settings;
  settings.set_src(file);
  optics::mpcdi::Contents contents =
      optics::mpcdi::read(settings, 60, [](const std::string&) { return true; });
  std::vector<optics::SharedChannel> channels;
  channels.reserve(contents.channels.size());
  for (optics::Channel& channel : contents.channels)
    channels.push_back(std::make_shared<const optics::Channel>(std::move(channel)));
  return {{"kind", "calibration"},
          {"version", contents.version},
          {"profile", contents.profile},
          {"channels", describe_channels(channels)},
          {"warnings", contents.warnings}};
}

}  // namespace earthrise::cli
