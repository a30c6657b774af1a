#include "optics/mpcdi/read.h"

#include <algorithm>
#include <fstream>
#include <map>

#include "command/fields.h"
#include "command/units.h"
#include "optics/mpcdi/colour.h"
#include "optics/mpcdi/pfm.h"

namespace earthrise::optics::mpcdi {
namespace {
namespace reading {

using Settings = command::Calibration;

constexpr size_t largest_xml = size_t{16} << 20;
constexpr size_t most_bytes_held = size_t{4} << 30;

glm::dmat3 axes_named(const std::string& text) {
  const std::map<std::string, glm::dvec3> ways{{"forward", {1, 0, 0}}, {"back", {-1, 0, 0}},
                                               {"right", {0, 1, 0}},   {"left", {0, -1, 0}},
                                               {"down", {0, 0, 1}},    {"up", {0, 0, -1}}};
  const std::vector<std::string_view> words = split(text, ",");
  glm::dmat3 axes(0);
  for (int n = 0; n < 3 && words.size() == 3; ++n) {
    if (const auto way = ways.find(to_lower(trim(words[n]))); way != ways.end()) axes[n] = way->second;
  }
  if (glm::determinant(axes) != 0) return axes;
  throw InputError("axes={}: say where x, y and z point, as in \"left,up,forward\" or \"right,up,back\".",
                   quote(text));
}

glm::dvec3 vector_in(const pugi::xml_node& frame, const std::string& name) {
  return {number_of(frame, name + "x", 0), number_of(frame, name + "y", 0), number_of(frame, name + "z", 0)};
}

size_t bytes_of(const Channel& channel) {
  return channel.lattice.points.size() * sizeof(glm::vec4) +
         (channel.blend ? 2 * (channel.blend->alpha.halves.size() + channel.blend->beta.halves.size()) : 0);
}

class Reader {
 public:
  Reader(const Settings& settings, double fov) : settings_(settings), fov_(fov), archive_(settings.src()) {
    const std::string text = archive_.read(archive_.xml_name(), largest_xml);
    const pugi::xml_parse_result result = document_.load_buffer(text.data(), text.size());
    if (!result) {
      const auto line =
          std::count(text.begin(), text.begin() + std::min(result.offset, std::ssize(text)), '\n');
      throw InputError("{}:{}: the XML is broken ({}). Export it again.", archive_.xml_name(), line + 1,
                       result.description());
    }
    root_ = child(document_, "mpcdi");
    if (!root_) throw InputError("its XML does not start with <MPCDI>, so it is no calibration.");
    contents_.version = text_of(root_, "version");
    contents_.profile = to_lower(text_of(root_, "profile"));
    if (parse_number(contents_.version) >= 3)
      throw InputError("it is of MPCDI {}, and this program reads 1 and 2. Export it as 2.0.",
                       contents_.version);
    if (!is("2d") && !is("3d") && !is("a3") && !is("sl"))
      throw InputError("its profile is {}, and not 2d, 3d, a3 or sl.", quote(contents_.profile));
  }

  Contents finish(const Wanted& wanted) && {
    size_t held = 0;
    for (const pugi::xml_node& buffer : children(child(root_, "display"), "buffer")) {
      for (const pugi::xml_node& region : children(buffer, "region")) {
        const std::string name = text_of(region, "id");
        if (contents_.channels.size() == most_regions)
          throw InputError("it has more than {} regions.", most_regions);
        if (name.empty() || std::ranges::count(contents_.channels, name, &Channel::name) > 0)
          throw InputError("each region needs an id of its own, and {} is not one.", quote(name));
        try {
          held += bytes_of(contents_.channels.emplace_back(channel_of(buffer, region, wanted(name))));
        } catch (const InputError& error) {
          throw InputError("region {}: {}", quote(name), error.what());
        }
        if (held > most_bytes_held)
          throw InputError("its maps would take more than {} GB of memory. Export them with fewer points.",
                           most_bytes_held >> 30);
      }
    }
    if (contents_.channels.empty()) throw InputError("it has no <region> in a <buffer> of its <display>.");
    return std::move(contents_);
  }

 private:
  [[nodiscard]] bool is(std::string_view profile) const { return contents_.profile == profile; }

  [[nodiscard]] pugi::xml_node files_of(const std::string& name) const {
    for (const pugi::xml_node& files : children(child(root_, "files"), "fileset")) {
      if (text_of(files, "region") == name) return files;
    }
    return {};
  }

  /// The user's, and else the file's.
  [[nodiscard]] Settings settings_for(const pugi::xml_node& warp) const {
    Settings settings = settings_;
    const std::string kind = to_lower(text_of(warp, "interpolation"));
    if (!settings.has_interpolation() && (kind == "keystone" || kind == "smooth"))
      command::set_field(settings, "interpolation", kind);
    return settings;
  }

  /// Into the viewer's axes, and metres.
  [[nodiscard]] glm::dmat3 viewer_from_data(const pugi::xml_node& frame, const pugi::xml_node& warp) {
    Settings own = settings_;
    const std::string unit = to_lower(text_of(warp, "geometricunit"));
    const bool is_yards = !own.has_unit() && unit == "yd";
    if (!own.has_unit() && !is_yards && !unit.empty() && unit != "unknown")
      command::set_field(own, "unit", unit);
    const double metres = is_yards ? 0.9144 : metres_per(own.unit());
    const glm::dmat3 stated(vector_in(frame, "roll"), vector_in(frame, "pitch"), vector_in(frame, "yaw"));
    if (!own.has_axes() && std::abs(std::abs(glm::determinant(stated)) - 1) < 0.01)
      return glm::transpose(stated) * metres;
    return axes_named(own.has_axes() ? own.axes() : "left,up,forward") * metres;
  }

  void warp_by(Channel& channel, const pugi::xml_node& warp, const glm::dvec4& region) {
    const std::string name = text_of(warp, "path");
    if (name.empty()) return;
    const std::string bytes = archive_.read(name);
    std::string note;
    channel.lattice = composed(
        decoding(quote(name), [&] { return read_flat_warp(bytes, settings_for(warp), region, note); }),
        channel.lattice);
    if (!note.empty())
      contents_.warnings.push_back(fmt::format("{}: {}: {}", settings_.src(), quote(name), note));
  }

  void take_points(Channel& channel, const pugi::xml_node& warp, const glm::dmat3& viewer_from_data) {
    const std::string name = text_of(warp, "path");
    if (name.empty()) throw InputError("it has no geometryWarpFile, which must give the screen's points.");
    const std::string bytes = archive_.read(name);
    channel.lattice = decoding(quote(name), [&] { return read_points(bytes, settings_for(warp)); });
    for (glm::vec4& point : channel.lattice.points) point = {viewer_from_data * glm::dvec3(point), point.w};
    channel.has_screen = true;
    contents_.is_about_the_eye &= to_lower(text_of(warp, "originof3ddata")) == "idealeyepoint";
  }

  /// Its part of one flat picture.
  void cut_from_buffer(Channel& channel, const pugi::xml_node& buffer, const glm::dvec4& part) const {
    if (std::min(part.z, part.w) < 1e-4) throw InputError("its xSize and ySize must be above 0.");
    const double width = number_of(buffer, "xresolution", channel.size.x / part.z);
    const double height = number_of(buffer, "yresolution", channel.size.y / part.w);
    if (std::min(width, height) < 1) throw InputError("its buffer has no pixels.");
    const Lattice whole = Panorama{.fov = fov_, .shape = height / width}.directions();
    channel.lattice = lattice_of({2, 2}, [&](glm::dvec2 place) {
      return whole.at(glm::dvec2(part) + place * glm::dvec2(part.z, part.w));
    });
    channel.axes = glm::dquat(1, 0, 0, 0);
  }

  static void take_frustum(Channel& channel, const pugi::xml_node& frustum) {
    if (!frustum) throw InputError("it has no <frustum>, which its profile needs.");
    const auto angle = [&](std::string_view name) { return number_of(frustum, name); };
    channel.axes = ned_from_body({angle("yaw"), angle("pitch"), angle("roll")});
    channel.lattice = directions_of(
        frustum_between(angle("leftangle"), angle("rightangle"), angle("downangle"), angle("upangle")),
        *channel.axes);
  }

  Channel channel_of(const pugi::xml_node& buffer, const pugi::xml_node& region, bool with_blend) {
    Channel channel{text_of(region, "id"),
                    {number_of(region, "xresolution"), number_of(region, "yresolution")}};
    if (std::min(channel.size.x, channel.size.y) < 1 || std::max(channel.size.x, channel.size.y) > 16384)
      throw InputError("it has {}x{} pixels, and a side must have 1 to 16384.", channel.size.x,
                       channel.size.y);
    const pugi::xml_node files = files_of(channel.name);
    const pugi::xml_node warp = child(files, "geometrywarpfile");
    const pugi::xml_node frame = child(region, "coordinateframe");
    const glm::dvec4 part(number_of(region, "x", 0), number_of(region, "y", 0), number_of(region, "xsize", 1),
                          number_of(region, "ysize", 1));
    if (is("a3") || (is("sl") && settings_.seen_from() == Settings::VIEWPOINT_EYE)) {
      take_points(channel, warp, viewer_from_data(frame, warp));
    } else if (is("2d")) {
      cut_from_buffer(channel, buffer, part);
    } else {
      take_frustum(channel, child(region, "frustum"));
      if (frame) channel.offset = viewer_from_data(frame, warp) * vector_in(frame, "pos");
    }
    if (is("2d") || is("3d")) warp_by(channel, warp, part);
    if (is("sl")) warp_by(channel, child(files, "distortionmap"), {0, 0, 1, 1});
    if (with_blend) {
      Blend blend = read_blend(child(region, "color"), files, archive_, settings_);
      if (!blend.changes_nothing()) channel.blend = std::make_shared<const Blend>(std::move(blend));
    }
    return channel;
  }

  const Settings& settings_;
  double fov_;
  Archive archive_;
  pugi::xml_document document_;
  pugi::xml_node root_;
  Contents contents_;
};

}  // namespace reading
}  // namespace

bool is_calibration(const std::filesystem::path& file) {
  const std::string extension = to_lower(file.extension().string());
  if (std::error_code ignored; extension != ".xml" || !is_regular_file(file, ignored))
    return extension == ".mpcdi";
  std::string start(512, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return to_lower(start).find("<mpcdi") != std::string::npos;
}

Contents read(const command::Calibration& settings, double fov, const Wanted& wanted) {
  try {
    return reading::Reader(settings, fov).finish(wanted);
  } catch (const InputError& error) {
    throw InputError("{}: {}", settings.src(), error.what());
  }
}

void add_loose_files(Channel& channel, const command::Calibration& settings, bool with_blend,
                     std::vector<std::string>& warnings) {
  if (settings.has_warp()) {
    const std::string bytes = read_within(settings.warp());
    std::string note;
    channel.lattice = composed(
        decoding(settings.warp(), [&] { return read_flat_warp(bytes, settings, {0, 0, 1, 1}, note); }),
        channel.lattice);
    if (!note.empty()) warnings.push_back(settings.warp() + ": " + note);
  }
  if (!with_blend || (!settings.has_alpha() && !settings.has_beta())) return;
  Blend blend = channel.blend ? *channel.blend : Blend();
  if (settings.has_gamma()) blend.decode_gamma = blend.encode_gamma = settings.gamma();
  const auto map_in = [](const std::string& file, double gamma) {
    const std::string bytes = read_within(file);
    return decoding(file, [&] { return decode_blend_map(bytes, gamma); });
  };
  if (settings.has_alpha())
    blend.alpha =
        map_in(settings.alpha(), settings.has_alpha_gamma() ? settings.alpha_gamma() : blend.encode_gamma);
  if (settings.has_beta())
    blend.beta = map_in(settings.beta(), settings.has_beta_gamma() ? settings.beta_gamma() : 1);
  channel.blend = std::make_shared<const Blend>(std::move(blend));
}

}  // namespace earthrise::optics::mpcdi
