#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <string>
#include <variant>

// CIGI's packets, with the fields of both versions. One that a version lacks stays 0.
//
// Degrees, metres and seconds. `at`, `source` and `dest` are latitude, longitude and height, or else x, y and
// z in an entity's body axes. `angles` and `angular` are about x, y and z: roll, pitch and yaw. `values` are
// x, y, z, yaw, pitch and roll, and each counts only if it is `enabled`.
namespace earthrise::link::cigi {

// From the host.

struct IgControl {
  int major_version = 0, database_number = 0, ig_mode = 0, minor_version = 0, byte_swap_magic = 0;
  bool entity_type_substitution = false, timestamp_valid = false, smoothing_enable = false;
  uint32_t host_frame = 0, timestamp = 0, last_ig_frame = 0;
};

struct EntityControl {
  int entity_id = 0, entity_state = 0, clamp = 0, animation_state = 0, alpha = 0, kind = 0, domain = 0,
      entity_type = 0, category = 0, subcategory = 0, specific = 0, extra = 0, parent_id = 0;
  bool attach_state = false, collision_enable = false, inherit_alpha = false, animation_direction = false,
       animation_loop = false, smoothing_enable = false, extended_type = false;
  glm::dvec3 angles{0}, at{0};
};

struct EntityPosition {
  bool attach_state = false;
  int clamp = 0, entity_id = 0, parent_id = 0;
  glm::dvec3 angles{0}, at{0};
};

struct ConformalClampedEntity {
  int entity_id = 0;
  double yaw = 0, lat = 0, lon = 0;
};

struct ComponentControl {
  int component_id = 0, instance_id = 0, component_class = 0, component_state = 0;
  std::array<uint32_t, 6> data{};
};

struct ShortComponentControl : ComponentControl {};

struct ArticulatedPart {
  int entity_id = 0, part_id = 0;
  bool part_enable = false;
  std::array<bool, 6> enabled{};
  std::array<double, 6> values{};
};

struct ShortArticulatedPart {
  int entity_id = 0;
  std::array<int, 2> part_id{}, dof_select{};
  std::array<bool, 2> part_enable{};
  std::array<double, 2> dof{};
};

struct RateControl {
  int entity_id = 0, part_id = 0;
  bool apply_to_part = false, coordinate_system = false;
  glm::dvec3 linear{0}, angular{0};
};

struct Trajectory {
  int entity_id = 0;
  glm::dvec3 linear{0};
  double retardation = 0, terminal_velocity = 0;
};

struct AccelerationControl {
  int entity_id = 0, part_id = 0;
  bool apply_to_part = false, coordinate_system = false;
  glm::dvec3 linear{0}, angular{0};
};

struct CelestialSphere {
  int hour = 0, minute = 0;
  bool ephemeris_enable = false, sun_enable = false, moon_enable = false, stars_enable = false,
       date_time_valid = false;
  double seconds = 0, star_intensity = 0;
  uint32_t date = 0;
};

struct Atmosphere {
  bool model_enable = false;
  int humidity = 0;
  double air_temp = 0, visibility = 0, wind_speed = 0, wind_vertical = 0, wind_direction = 0, pressure = 0;
};

struct Weather {
  int entity_or_region_id = 0, layer_id = 0, humidity = 0, cloud_type = 0, scope = 0, severity = 0;
  bool weather_enable = false, scud_enable = false, random_winds = false, random_lightning = false,
       top_scud_enable = false;
  double air_temp = 0, visibility = 0, scud_frequency = 0, coverage = 0, base_elevation = 0, thickness = 0,
         transition_band = 0, wind_speed = 0, wind_vertical = 0, wind_direction = 0, pressure = 0,
         aerosol = 0, top_scud_frequency = 0, top_transition_band = 0;
};

struct MaritimeSurface {
  int entity_or_region_id = 0, scope = 0;
  bool surface_enable = false, whitecap_enable = false;
  double surface_height = 0, water_temp = 0, clarity = 0;
};

struct Wave {
  int entity_or_region_id = 0, wave_id = 0, scope = 0, breaker_type = 0;
  bool wave_enable = false;
  double height = 0, wavelength = 0, period = 0, direction = 0, phase_offset = 0, leading = 0;
};

struct ViewControl {
  int view_id = 0, group_id = 0, entity_id = 0;
  std::array<bool, 6> enabled{};
  std::array<double, 6> values{};
};

struct ViewDefinition {
  int view_id = 0, group_id = 0, mirror = 0, pixel_replication = 0, view_type = 0;
  bool near_enable = false, far_enable = false, left_enable = false, right_enable = false, top_enable = false,
       bottom_enable = false, projection = false, reorder = false;
  double near = 0, far = 0, left = 0, right = 0, top = 0, bottom = 0;
};

struct SensorControl {
  int view_id = 0, sensor_id = 0, track_mode = 0;
  bool sensor_on = false, polarity = false, line_dropout = false, auto_gain = false, track_black = false,
       response_type = false;
  double gain = 0, level = 0, ac_coupling = 0, noise = 0;
};

struct EarthModel {
  bool custom_enable = false;
  double equatorial_radius = 0, flattening = 0;
};

struct CollisionSegmentDefinition {
  int entity_id = 0, segment_id = 0;
  bool segment_enable = false;
  glm::dvec3 from{0}, to{0};
  uint32_t material_mask = 0;
};

struct CollisionVolumeDefinition {
  int entity_id = 0, volume_id = 0;
  bool volume_enable = false, volume_type = false;
  glm::dvec3 centre{0}, angles{0};
  double height_or_radius = 0, width = 0, depth = 0;
};

struct HatHotRequest {
  int request_id = 0, request_type = 0, update_period = 0, entity_id = 0;
  bool coordinate_system = false;
  glm::dvec3 at{0};
};

struct LosSegmentRequest {
  int request_id = 0, alpha_threshold = 0, source_entity_id = 0, update_period = 0, dest_entity_id = 0;
  bool request_type = false, source_system = false, dest_system = false, response_system = false,
       dest_entity_valid = false;
  glm::dvec3 source{0}, dest{0};
  uint32_t material_mask = 0;
};

struct LosVectorRequest {
  int request_id = 0, alpha_threshold = 0, entity_id = 0, update_period = 0;
  bool request_type = false, source_system = false, response_system = false;
  double azimuth = 0, elevation = 0, min_range = 0, max_range = 0;
  glm::dvec3 source{0};
  uint32_t material_mask = 0;
};

struct PositionRequest {
  int object_id = 0, part_id = 0, object_class = 0, coordinate_system = 0;
  bool update_mode = false;
};

struct AnimationControl {
  bool animation_state = false, frame_reset = false, loop = false, inherit_alpha = false;
  int alpha = 0, entity_id = 0, animation_id = 0;
  double speed = 0;
};

// From the image generator.

struct StartOfFrame {
  int major_version = 0, database_number = 0, ig_status = 0, ig_mode = 0, minor_version = 0,
      byte_swap_magic = 0;
  bool timestamp_valid = false, earth_model = false, overframing = false, paging = false, excess_data = false;
  uint32_t ig_frame = 0, timestamp = 0, last_host_frame = 0;
};

struct HatHotResponse {
  int request_id = 0, host_frame_lsn = 0;
  bool valid = false, response_type = false;
  double height = 0;
};

struct HatHotExtendedResponse {
  int request_id = 0, host_frame_lsn = 0;
  bool valid = false;
  double hat = 0, hot = 0, normal_azimuth = 0, normal_elevation = 0;
  uint32_t material = 0;
};

struct LosResponse {
  int request_id = 0, host_frame_lsn = 0, response_count = 0, entity_id = 0;
  bool valid = false, entity_valid = false, visible = false;
  double range = 0;
};

struct LosExtendedResponse {
  int request_id = 0, host_frame_lsn = 0, response_count = 0, entity_id = 0, red = 0, green = 0, blue = 0,
      alpha = 0;
  bool valid = false, entity_valid = false, range_valid = false, visible = false;
  double range = 0, normal_azimuth = 0, normal_elevation = 0;
  glm::dvec3 at{0};
  uint32_t material = 0;
};

struct PositionResponse {
  int object_id = 0, part_id = 0, object_class = 0, coordinate_system = 0;
  glm::dvec3 at{0}, angles{0};
};

struct CollisionSegmentNotification {
  int entity_id = 0, segment_id = 0, contacted_entity_id = 0;
  bool collision_type = false;
  uint32_t material = 0;
  double distance = 0;
};

struct CollisionVolumeNotification {
  int entity_id = 0, volume_id = 0, contacted_entity_id = 0, contacted_volume_id = 0;
  bool collision_type = false;
};

struct AnimationStop {
  int entity_id = 0;
};

struct IgMessage {
  int message_id = 0;
  std::string text;
};

using Packet =
    std::variant<IgControl, EntityControl, EntityPosition, ConformalClampedEntity, ComponentControl,
                 ShortComponentControl, ArticulatedPart, ShortArticulatedPart, RateControl, Trajectory,
                 AccelerationControl, CelestialSphere, Atmosphere, Weather, MaritimeSurface, Wave,
                 ViewControl, ViewDefinition, SensorControl, EarthModel, CollisionSegmentDefinition,
                 CollisionVolumeDefinition, HatHotRequest, LosSegmentRequest, LosVectorRequest,
                 PositionRequest, AnimationControl, StartOfFrame, HatHotResponse, HatHotExtendedResponse,
                 LosResponse, LosExtendedResponse, PositionResponse, CollisionSegmentNotification,
                 CollisionVolumeNotification, AnimationStop, IgMessage>;

}  // namespace earthrise::link::cigi
