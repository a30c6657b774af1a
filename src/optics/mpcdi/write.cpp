#include "optics/mpcdi/write.h"

#include <pugixml.hpp>
#include <sstream>

#include "core/error.h"
#include "core/text.h"
#include "optics/channels/sources.h"
#include "optics/mpcdi/archive.h"
#include "optics/mpcdi/pfm.h"

namespace earthrise::optics::mpcdi {
namespace {
namespace writing {

using Words = std::initializer_list<std::pair<const char*, std::string>>;

std::string text(double number) { return fmt::format("{:.9g}", std::abs(number) < 1e-9 ? 0 : number); }

pugi::xml_node add(pugi::xml_node parent, const char* name, Words attributes, Words children = {}) {
  pugi::xml_node node = parent.append_child(name);
  for (const auto& [word, value] : attributes) node.append_attribute(word) = value.c_str();
  for (const auto& [word, value] : children) node.append_child(word).text() = value.c_str();
  return node;
}

/// In the axes that the standard prefers: x left, y up and z forward.
glm::vec3 in_data_axes(const glm::vec3& point) { return {-point.y, -point.z, point.x}; }

/// Adds the region's frustum, and returns its warp.
Lattice add_frustum(pugi::xml_node region, const SharedChannel& channel) {
  const std::optional<View> view = Sources(channel).frustum();
  if (!view)
    throw InputError("channel {} is too wide for one frustum. Write the profile a3, or leave it out.",
                     quote(channel->name));
  const Frustum& edges = view->frustum;
  const Attitude look = attitude_of(view->eye.parent_from_body);
  const auto angle = [](double tangent) { return text(glm::degrees(std::atan(tangent))); };
  add(region, "frustum", {},
      {{"yaw", text(std::remainder(look.heading, 360))},
       {"pitch", text(look.pitch)},
       {"roll", text(look.roll)},
       {"rightAngle", angle(edges.right)},
       {"leftAngle", angle(edges.left)},
       {"upAngle", angle(edges.top)},
       {"downAngle", angle(edges.bottom)}});
  if (channel->offset != glm::dvec3(0)) {
    const glm::vec3 at = in_data_axes(channel->offset);
    add(region, "coordinateFrame", {},
        {{"posx", text(at.x)},
         {"posy", text(at.y)},
         {"posz", text(at.z)},
         {"yawx", "0"},
         {"yawy", "-1"},
         {"yawz", "0"},
         {"pitchx", "-1"},
         {"pitchy", "0"},
         {"pitchz", "0"},
         {"rollx", "0"},
         {"rolly", "0"},
         {"rollz", "1"}});
  }
  return lattice_of(glm::max(channel->lattice.size, 33), [&](glm::dvec2 place) {
    const glm::vec4 point = channel->lattice.at(place);
    const glm::dvec3 own = glm::conjugate(view->eye.parent_from_body) * glm::dvec3(point);
    if (!is_known(point) || own.x <= 0) return nowhere;
    return glm::vec4((own.y / own.x - edges.left) / (edges.right - edges.left),
                     (edges.top + own.z / own.x) / (edges.top - edges.bottom), 0, 1);
  });
}

Lattice points_of(const Channel& channel) {
  if (!channel.has_screen)
    throw InputError("channel {} has no screen, which the profile a3 needs. Write the profile 3d.",
                     quote(channel.name));
  Lattice points = channel.lattice;
  for (glm::vec4& point : points.points) point = {in_data_axes(point), point.w};
  return points;
}

}  // namespace writing
}  // namespace

void write(const std::filesystem::path& file, std::span<const SharedChannel> channels, bool eye_moves,
           Utc date) {
  using namespace writing;
  pugi::xml_document document;
  pugi::xml_node root = add(document, "MPCDI",
                            {{"profile", eye_moves ? "a3" : "3d"},
                             {"geometry", "2"},
                             {"color", "1"},
                             {"date", to_string(date)},
                             {"version", "2.0"}});
  const pugi::xml_node display = root.append_child("display");
  const pugi::xml_node sets = root.append_child("files");
  std::map<std::string, std::string> files;
  int colour_level = 1;
  for (size_t n = 0; n < channels.size(); ++n) {
    const Channel& channel = *channels[n];
    Blend blend = channel.blend ? *channel.blend : Blend();
    if (blend.has_tables())
      throw InputError(
          "channel {} has colour tables, which would be lost. Keep the archive that it came from.",
          quote(channel.name));
    if (blend.alpha.halves.empty()) blend.alpha = {{2, 2}, 1, std::vector(4, half_one)};
    const std::string width = text(channel.size.x);
    const std::string height = text(channel.size.y);
    const pugi::xml_node region =
        add(add(display, "buffer", {{"id", channel.name}, {"xResolution", width}, {"yResolution", height}}),
            "region",
            {{"id", channel.name},
             {"x", "0"},
             {"y", "0"},
             {"xSize", "1"},
             {"ySize", "1"},
             {"xResolution", width},
             {"yResolution", height}});
    // Names are the user's, so files are numbered instead.
    const std::string stem = fmt::format("{:02}-", n + 1);
    files[stem + "warp.pfm"] = write_pfm(eye_moves ? points_of(channel) : add_frustum(region, channels[n]));
    const pugi::xml_node colour = add(region, "color", {});
    add(colour, "decode", {{"type", "gamma"}, {"gamma", text(blend.decode_gamma)}});
    add(colour, "correct", {{"type", "none"}});
    add(colour, "encode", {{"type", "gamma"}, {"gamma", text(blend.encode_gamma)}});

    const pugi::xml_node set = add(sets, "fileset", {{"region", channel.name}});
    pugi::xml_node warp =
        add(set, "geometryWarpFile", {}, {{"path", stem + "warp.pfm"}, {"interpolation", "linear"}});
    if (eye_moves) {
      warp.append_child("geometricUnit").text() = "m";
      warp.append_child("originOf3DData").text() = "idealEyePoint";
    }
    const auto add_map = [&](const char* element, const std::string& name, const BlendMap& map,
                             double gamma) {
      files[name] = encode_blend_map(map, gamma);
      colour_level = std::max(colour_level, map.components > 1 ? 4 : &map == &blend.beta ? 2 : 1);
      return add(set, element, {},
                 {{"path", name}, {"componentDepth", map.components > 1 ? "3" : "1"}, {"bitDepth", "16"}});
    };
    add_map("alphaMap", stem + "alpha.png", blend.alpha, blend.encode_gamma)
        .append_child("gammaEmbedded")
        .text() = text(blend.encode_gamma).c_str();
    if (!blend.beta.halves.empty()) add_map("betaMap", stem + "beta.png", blend.beta, 1);
  }
  root.attribute("color") = colour_level;
  std::ostringstream xml;
  document.save(xml, "  ");
  files["mpcdi.xml"] = xml.str();
  write_archive(file, files);
}

}  // namespace earthrise::optics::mpcdi
