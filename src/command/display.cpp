#include "command/display.h"

#include <algorithm>

#include "core/error.h"

namespace earthrise::command {
namespace {
namespace displays {

/// Protocol Buffers would keep the earlier number of a tuple where the later is 0, and join lists of numbers.
void replace_values(google::protobuf::Message& earlier, const google::protobuf::Message& later) {
  std::vector<const google::protobuf::FieldDescriptor*> given;
  later.GetReflection()->ListFields(later, &given);
  for (const auto* field : given) {
    if (!field->is_repeated()) earlier.GetReflection()->ClearField(&earlier, field);
  }
  earlier.MergeFrom(later);
}

template <class Named>
void merge_by_name(google::protobuf::RepeatedPtrField<Named>& known,
                   google::protobuf::RepeatedPtrField<Named>& later) {
  for (const Named& each : later) {
    const auto same = std::ranges::find(known, each.name(), &Named::name);
    replace_values(same != known.end() ? *same : *known.Add(), each);
  }
  later.Clear();
}

}  // namespace displays
}  // namespace

void require_possible_fov(double fov, Projection projection) {
  if (projection != PROJECTION_PERSPECTIVE || fov <= widest_perspective) return;
  throw InputError(
      "fov=\"{}\": fov must be from 0.001 to {}, unless the projection is fisheye or equirectangular.", fov,
      widest_perspective);
}

void require_possible_fov(const Display& display) {
  if (display.has_projection() || !display.preview())
    require_possible_fov(display.fov(), display.projection());
}

bool shows_channels(const Display& display) {
  const bool has_any = display.channel_size() > 0 || display.calibration_size() > 0 || display.has_screen();
  return display.preview() || display.has_show() || (has_any && !display.has_projection());
}

Display without_channels(Display display) {
  if (display.preview()) {
    display.clear_projection();
    display.clear_fov();
  }
  if (shows_channels(display)) display.clear_size();
  if (display.projection() == PROJECTION_PERSPECTIVE) display.clear_projection();
  display.clear_preview();
  display.clear_show();
  display.clear_pattern();
  display.clear_calibration();
  display.clear_screen();
  display.clear_channel();
  display.clear_window();
  return display;
}

void merge(Display& display, Display later) {
  displays::merge_by_name(*display.mutable_channel(), *later.mutable_channel());
  displays::merge_by_name(*display.mutable_window(), *later.mutable_window());
  displays::replace_values(display, later);
}

void for_each_file_name(Calibration& files, const std::function<void(std::string&)>& visit) {
  if (files.has_src()) visit(*files.mutable_src());
  if (files.has_warp()) visit(*files.mutable_warp());
  if (files.has_alpha()) visit(*files.mutable_alpha());
  if (files.has_beta()) visit(*files.mutable_beta());
}

void for_each_file_name(Display& display, const std::function<void(std::string&)>& visit) {
  for (Calibration& files : *display.mutable_calibration()) for_each_file_name(files, visit);
  for (DisplayChannel& channel : *display.mutable_channel()) {
    if (channel.has_calibration()) for_each_file_name(*channel.mutable_calibration(), visit);
  }
}

}  // namespace earthrise::command
