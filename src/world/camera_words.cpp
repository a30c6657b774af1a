#include "world/camera_words.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"

namespace earthrise::world {
namespace {
namespace camera_words {

double length_of(const command::Vector& it) { return std::hypot(it.x(), it.y(), it.z()); }

bool names_a_lens(const command::Camera& it) {
  return it.has_size() || it.has_fx() || it.has_fy() || it.has_cx() || it.has_cy() ||
         it.distortion_size() > 0;
}

void refuse_clashes(const command::Camera& change) {
  const auto refuse = [&](bool clashes, std::string_view words) {
    if (clashes) throw InputError("the camera \"{}\" has both {}. Keep one of them.", change.name(), words);
  };
  refuse(change.has_follow() && change.has_parent(), "follow and parent");
  refuse(!change.path().empty() && (change.has_at() || change.has_follow() || change.has_parent()),
         "a path and another place");
  refuse(change.has_at() && change.has_offset(), "at and offset");
  refuse(change.has_rot() && (change.has_look_at() || change.has_watch()), "rot and something to look at");
  refuse(change.has_fov() && names_a_lens(change), "fov and a calibration");
}

void make_way(command::Camera& camera, const command::Camera& change) {
  if (change.has_follow() || (change.has_parent() && change.parent() != camera.parent())) {
    camera.clear_follow();
    camera.clear_parent();
    camera.clear_parent_part();
    camera.clear_offset();
    camera.clear_rot();
  }
  // A merge also passes over a tuple's zeros, and adds to a list.
  if (change.has_at() || change.has_offset()) {
    camera.clear_at();
    camera.clear_offset();
  }
  if (change.has_look_at() || change.has_rot()) camera.clear_look_at();
  if (change.has_look_at() || change.has_rot() || change.has_watch()) camera.clear_rot();
  if (change.has_rot()) camera.clear_watch();
  if (change.has_at() || change.has_follow() || change.has_parent()) camera.clear_path();
  if (change.has_viewport()) camera.clear_viewport();
  if (change.has_fx()) camera.clear_fov();
  if (change.has_fov() || change.distortion_size() > 0) camera.clear_distortion();
  if (change.has_fov()) {
    camera.clear_size();
    camera.clear_fx();
    camera.clear_fy();
    camera.clear_cx();
    camera.clear_cy();
  }
}

void check_place(const command::Camera& camera) {
  constexpr double rounding = 1e-6;
  const command::Viewport& port = camera.viewport();
  const command::Rotation& rot = camera.rot();
  if (!(length_of(camera.at()) + length_of(camera.offset()) + length_of(camera.look_at()) < 4e9) ||
      !(std::hypot(rot.heading(), rot.pitch(), rot.roll()) < 1e9) ||
      (camera.has_fov() && !(camera.fov() > 0 && camera.fov() < 180)))
    throw InputError("the camera \"{}\" has an impossible place or fov. Check its numbers.", camera.name());
  if (!camera.has_parent() && (camera.has_parent_part() || camera.has_offset() || camera.has_rot()))
    throw InputError("the camera \"{}\" has an offset, a rot or a parent-part, but no parent. Name one.",
                     camera.name());
  if (camera.has_viewport() &&
      !(std::min(port.left(), port.top()) >= 0 && std::min(port.width(), port.height()) > 0 &&
        port.left() + port.width() < 1 + rounding && port.top() + port.height() < 1 + rounding))
    throw InputError("the viewport of \"{}\" leaves the picture. Give left,top,width,height as shares of it.",
                     camera.name());
}

void check_lens(const command::Camera& camera) {
  // That of the widest fov.
  constexpr double widest_tangent = 115;
  const std::optional<optics::Lens> lens = lens_of(camera);
  if (!lens) {
    throw InputError(
        "the calibration of \"{}\" needs both fx and the size of its picture, such as size=\"1280x960\". "
        "Add what is missing.",
        camera.name());
  }
  if (const int count = camera.distortion_size(); count != 0 && count != 4 && count != 5 && count != 8) {
    throw InputError(
        "the distortion of \"{}\" has {} numbers. Give k1,k2,p1,p2, or those and k3, or those and "
        "k3,k4,k5,k6.",
        camera.name(), count);
  }
  for (const int axis : {0, 1}) {
    const double reach = std::abs(lens->centre[axis] - lens->size[axis] / 2.0) + lens->size[axis] / 2.0;
    if (lens->size[axis] < 1 || !(lens->focal[axis] < 1e9 && reach < widest_tangent * lens->focal[axis]))
      throw InputError("the calibration of \"{}\" is impossible. Give fx, fy, cx and cy in pixels.",
                       camera.name());
  }
  if (const auto pixel = optics::blind_pixel(*lens)) {
    throw InputError(
        "the distortion of \"{}\" folds over, or passes {} degrees from the axis, before it reaches pixel "
        "{},{}. Check its order (k1,k2,p1,p2,k3), the size, and that fx is in pixels; or calibrate out to "
        "the corners.",
        camera.name(), optics::widest_ray, pixel->x, pixel->y);
  }
}

}  // namespace camera_words
}  // namespace

void merge_camera(command::Camera& camera, const command::Camera& change) {
  camera_words::refuse_clashes(change);
  camera_words::make_way(camera, change);
  camera.MergeFrom(change);
  camera_words::check_place(camera);
  if (camera_words::names_a_lens(change)) camera_words::check_lens(camera);
}

std::optional<optics::Lens> lens_of(const command::Camera& camera) {
  if (!camera.has_fx() || !camera.has_size()) return {};
  const glm::ivec2 size(camera.size().width(), camera.size().height());
  const glm::dvec2 middle = (glm::dvec2(size) - 1.0) / 2.0;
  optics::Lens lens{size,
                    {camera.fx(), camera.has_fy() ? camera.fy() : camera.fx()},
                    {camera.has_cx() ? camera.cx() : middle.x, camera.has_cy() ? camera.cy() : middle.y}};
  auto& terms = lens.distortion.terms;
  std::copy_n(camera.distortion().begin(), std::min<size_t>(camera.distortion_size(), terms.size()),
              terms.begin());
  return lens;
}

}  // namespace earthrise::world
