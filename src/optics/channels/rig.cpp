#include "optics/channels/rig.h"

#include <algorithm>
#include <map>

#include "command/display.h"
#include "core/error.h"
#include "core/text.h"
#include "optics/channels/sources.h"
#include "optics/mpcdi/read.h"

namespace earthrise::optics {
namespace {
namespace rigging {

using Given = command::DisplayChannel;

constexpr glm::ivec2 usual_size(1280, 720);

double usual_fov(command::Projection projection) {
  return projection == command::PROJECTION_PERSPECTIVE ? 60
         : projection == command::PROJECTION_FISHEYE   ? 180
                                                       : 360;
}

double oversample_of(const command::Display& display) {
  return display.has_oversample() ? display.oversample() : 1;
}

/// With a convergence, a flat picture of directions stands on a screen that far off.
void converge(Channel& channel, const command::Display& display) {
  if (!display.has_convergence() || channel.has_screen || channel.offset != glm::dvec3(0)) return;
  for (glm::vec4& point : channel.lattice.points)
    point *= glm::vec4(glm::vec3(static_cast<float>(display.convergence())), 1);
  channel.has_screen = true;
}

const command::Window* window_named(const command::Display& display, const std::string& name) {
  const auto found = std::ranges::find(display.window(), name, &command::Window::name);
  return found != display.window().end() ? &*found : nullptr;
}

/// Absent if it follows from the channel's shape.
std::optional<glm::ivec2> size_for(const Given& given, const command::Display& display) {
  if (given.has_size()) return size_of(given.size());
  const command::Window* window = window_named(display, given.window());
  const bool is_alone = std::ranges::count(display.channel(), given.window(), &Given::window) == 1;
  if (!given.has_viewport() && !is_alone) return {};
  const bool is_sized = window != nullptr ? window->has_size() : display.has_size();
  if (!is_sized && !given.has_viewport()) return {};
  const glm::dvec2 whole =
      !is_sized ? usual_size : size_of(window != nullptr ? window->size() : display.size());
  const glm::dvec2 share =
      given.has_viewport() ? glm::dvec2(given.viewport().width(), given.viewport().height()) : glm::dvec2(1);
  return glm::max(glm::ivec2(glm::round(whole * share)), 1);
}

Lattice screen_of(const Given& given, const glm::dvec3& eye) {
  if (!given.has_top_left() || !given.has_bottom_left() || !given.has_bottom_right())
    throw InputError("a screen needs three corners: top-left, bottom-left and bottom-right.");
  const glm::dvec3 corner = vector_of(given.bottom_left());
  const glm::dvec3 across = vector_of(given.bottom_right()) - corner;
  glm::dvec3 up = vector_of(given.top_left()) - corner;
  const double cosine = glm::dot(glm::normalize(across), glm::normalize(up));
  if (!(std::abs(cosine) < 0.035))
    throw InputError("its corners make no right angle at the bottom left. Measure them again.");
  up -= glm::normalize(across) * (cosine * glm::length(up));
  if (glm::dot(glm::normalize(glm::cross(up, across)), corner - eye) < 0.01)
    throw InputError(
        "the eye is not in front of this screen. Its corners are x forward, y right and z down.");
  return rectangle(corner + up, corner, corner + across);
}

bool has_geometry(const Given& given) {
  return given.has_frustum() || given.has_fov() || given.has_projection() || given.has_rot() ||
         given.has_top_left() || given.has_bottom_left() || given.has_bottom_right();
}

Channel channel_of(const Given& given, const command::Display& display) {
  const bool has_corners = given.has_top_left() || given.has_bottom_left() || given.has_bottom_right();
  const bool is_panorama = given.has_fov() || given.has_projection();
  if (int{has_corners} + int{given.has_frustum()} + int{is_panorama} != 1 ||
      (has_corners && (given.has_rot() || given.has_offset())))
    throw InputError(
        "a channel needs one of these: a frustum; a fov or a projection; or a screen's corners with no rot "
        "or offset.");
  const std::optional<glm::ivec2> size = size_for(given, display);
  Channel channel{given.name(), size.value_or(usual_size), {}, has_corners};
  if (has_corners) {
    channel.lattice = screen_of(given, vector_of(display.eye()));
  } else if (channel.axes = axes_of(given.rot()); given.has_frustum()) {
    channel.lattice = directions_of(frustum_of(given.frustum()), *channel.axes);
  } else {
    command::require_possible_fov(given.fov(), given.projection());
    if (!size && given.projection() != command::PROJECTION_PERSPECTIVE)
      channel.size.y = channel.size.x / (given.projection() == command::PROJECTION_FISHEYE ? 1 : 2);
    channel.lattice = Panorama{static_cast<Panorama::Kind>(given.projection()),
                               given.has_fov() ? given.fov() : usual_fov(given.projection()),
                               1.0 * channel.size.y / channel.size.x, *channel.axes}
                          .directions();
  }
  if (!size && !is_panorama) {
    const Lattice& corners = channel.lattice;
    const glm::dvec2 shape(glm::distance(corners(0, 0), corners(1, 0)),
                           glm::distance(corners(0, 0), corners(0, 1)));
    channel.size = glm::max(glm::ivec2(glm::round(shape * (usual_size.x / std::max(shape.x, shape.y)))), 1);
  }
  return channel;
}

Lattice mesh_of(const command::Mesh& given) {
  const int count = given.points_size() / 2;
  const int columns = given.has_columns() ? given.columns() : static_cast<int>(std::lround(std::sqrt(count)));
  if (columns < 2 || given.points_size() % (2 * columns) != 0 || count / columns < 2 || count / columns > 65)
    throw InputError("its mesh has {} numbers, which make no 2 to 65 rows of {} pairs.", given.points_size(),
                     std::max(columns, 2));
  Lattice mesh{{columns, count / columns}};
  for (int n = 0; n < count; ++n)
    mesh.points.emplace_back(given.points(2 * n), given.points(2 * n + 1), 0, 1);
  return mesh;
}

class Rigger {
 public:
  explicit Rigger(const command::Display& display) : display_(display) {
    for (const std::string_view name : split(display.show(), ",")) {
      if (!trim(name).empty()) shown_.emplace_back(trim(name));
    }
    for (const command::Calibration& settings : display.calibration()) add_archive(settings);
    if (display.has_screen())
      add(channels_of(display.screen(), wanted_, rig_.warnings), display.screen().named_at());
    for (const Given& given : display.channel()) {
      try {
        refine(given);
      } catch (const InputError& error) {
        throw InputError("{}: {}", given.named_at(), error.what());
      }
    }
  }

  Rig finish() && {
    if (channels_.empty())
      throw InputError(
          "there are no channels to show. Put some in the scene's <display>, or add --display FILE.");
    for (const std::string& name : shown_) {
      if (find(name) == nullptr)
        throw InputError("there is no channel {}. {}", quote(name), did_you_mean(name, names()));
    }
    const glm::vec3 eye = vector_of(display_.eye());
    for (Channel& channel : channels_) {
      for (glm::vec4& point : channel.lattice.points)
        point -= glm::vec4(channel.has_screen ? eye : glm::vec3(0), 0);
      converge(channel, display_);
    }
    share_pixels();
    for (Channel& channel : channels_) {
      if (!wanted_(channel.name)) continue;
      const Lattice& mesh = meshes_[channel.name];
      const auto plain = std::make_shared<const Channel>(std::move(channel));
      rig_.members.push_back(
          {mesh.points.empty() ? plain : std::make_shared<const Channel>(adjusted(*plain, mesh)), plain,
           mesh});
    }
    return std::move(rig_);
  }

 private:
  [[nodiscard]] Channel* find(const std::string& name) {
    const auto found = std::ranges::find(channels_, name, &Channel::name);
    return found != channels_.end() ? &*found : nullptr;
  }

  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> all(channels_.size());
    std::ranges::transform(channels_, all.begin(), &Channel::name);
    return all;
  }

  void add(std::vector<Channel> more, const std::string& place) {
    for (Channel& channel : more) {
      if (find(channel.name) != nullptr)
        throw InputError("{}: two channels are named {}. Rename one.", place, quote(channel.name));
      channels_.push_back(std::move(channel));
    }
  }

  void add_archive(const command::Calibration& settings) {
    const bool has_own_fov = display_.has_fov() && !display_.preview();
    mpcdi::Contents contents = mpcdi::read(
        settings, has_own_fov ? std::min(display_.fov(), command::widest_perspective) : 60, wanted_);
    rig_.warnings.insert(rig_.warnings.end(), contents.warnings.begin(), contents.warnings.end());
    if (!contents.is_about_the_eye && !display_.has_eye())
      rig_.warnings.push_back(settings.src() +
                              ": it does not say that its origin is the eye, which is assumed. Otherwise "
                              "give <display eye=\"X,Y,Z\">.");
    for (Channel& channel : contents.channels) {
      if (channel.offset != glm::dvec3(0)) channel.offset -= vector_of(display_.eye());
    }
    add(std::move(contents.channels), settings.src());
  }

  void refine(const Given& given) {
    Channel* channel = find(given.name());
    if (channel != nullptr && has_geometry(given))
      throw InputError("the calibration or the screen gives {} its view already. Leave it out here.",
                       quote(given.name()));
    if (channel == nullptr && !has_geometry(given) && !channels_.empty())
      throw InputError("{} has no view, and no projector has that name. {}", quote(given.name()),
                       did_you_mean(given.name(), names()));
    if (channel == nullptr) channel = &channels_.emplace_back(channel_of(given, display_));
    if (given.has_size()) channel->size = size_of(given.size());
    if (given.has_offset()) channel->offset = vector_of(given.offset());
    channel->side = given.side() == command::SIDE_NEITHER ? 0 : given.side() == command::SIDE_LEFT ? -1 : 1;
    channel->window = given.window();
    if (given.has_window() && window_named(display_, given.window()) == nullptr)
      throw InputError("there is no window {}. Add <window name=\"...\"/> to the display.",
                       quote(given.window()));
    if (const command::Viewport& part = given.viewport(); given.has_viewport())
      channel->viewport = {part.left(), part.top(), part.width(), part.height()};
    mpcdi::add_loose_files(*channel, given.calibration(), wanted_(given.name()), rig_.warnings);
    if (given.has_mesh()) meshes_[given.name()] = mesh_of(given.mesh());
  }

  /// Detail, and the look of lights and stars, follow from the pixel's angle. So channels of like resolution
  /// get the very same, whichever of them a process draws.
  void share_pixels() {
    constexpr double alike = 1.5;
    std::vector<double> pixels;
    pixels.reserve(channels_.size());
    for (Channel& channel : channels_)
      pixels.push_back(channel.pixel =
                           Sources({SharedChannel(), &channel}).own_pixel() / oversample_of(display_));
    std::ranges::sort(pixels);
    const double median = pixels[pixels.size() / 2];
    for (Channel& channel : channels_) {
      if (channel.pixel < alike * median && median < alike * channel.pixel) channel.pixel = median;
    }
  }

  const command::Display& display_;
  std::vector<std::string> shown_;
  Wanted wanted_ = [this](const std::string& name) {
    return shown_.empty() || std::ranges::count(shown_, name) > 0;
  };
  std::vector<Channel> channels_;
  std::map<std::string, Lattice> meshes_;
  Rig rig_;
};

/// Degrees across a picture of that shape which holds all of the rig.
double fov_around(const Rig& rig, Panorama panorama) {
  panorama.fov = 360;
  double reach = 0.01;
  for (const Rig::Member& member : rig.members) {
    const Sources sources(member.channel);
    for (const glm::vec3& point : sources.samples()) {
      const glm::dvec2 away = glm::abs(panorama.place_of(point).value_or(glm::dvec2(0.5)) - 0.5);
      reach = std::max({reach, 2 * away.x, 2 * away.y});
    }
  }
  return std::min(360 * 1.02 * reach, 360.0);
}

}  // namespace rigging
}  // namespace

std::vector<SharedChannel> Rig::channels() const {
  std::vector<SharedChannel> all(members.size());
  std::ranges::transform(members, all.begin(), &Member::channel);
  return all;
}

Rig open_rig(const command::Display& display) {
  return command::shows_channels(display) ? rigging::Rigger(display).finish() : Rig();
}

Panorama own_panorama(const command::Display& display, const Rig& rig, glm::ivec2 size) {
  const command::Projection projection = display.preview() && !display.has_projection()
                                             ? command::PROJECTION_EQUIRECTANGULAR
                                             : display.projection();
  Panorama panorama{static_cast<Panorama::Kind>(projection),
                    display.has_fov() ? display.fov() : rigging::usual_fov(projection), 1.0 * size.y / size.x,
                    axes_of(display.look())};
  if (display.preview() && !display.has_fov() && projection != command::PROJECTION_PERSPECTIVE)
    panorama.fov = rigging::fov_around(rig, panorama);
  return panorama;
}

Channel channel_of(const Panorama& panorama, const command::Display& display, glm::ivec2 size) {
  Channel channel{.size = size, .lattice = panorama.directions(), .axes = panorama.axes};
  rigging::converge(channel, display);
  const double across = glm::radians(panorama.fov) / size.x;
  // A wide view's pixels are finest in its middle, where those of a pinhole are coarsest.
  channel.pixel = across / rigging::oversample_of(display);
  return channel;
}

}  // namespace earthrise::optics
