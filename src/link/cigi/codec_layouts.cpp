// Where each field lies: one row for each, with its type and its place in 3.3 and in 4.0.
#include "link/cigi/codec_layouts.h"

namespace earthrise::link::cigi {
namespace {

using enum Wire;

void describe(IgControl& p, Rows& row) {
  if (!row.start("ig_control", {1, 24}, {0x0000, 24})) return;
  row("major_version", p.major_version, u8, 2, 4);
  row("database_number", p.database_number, i8, 3, 5);
  row("entity_type_substitution", p.entity_type_substitution, u8, absent, {6, 0});
  row("ig_mode", p.ig_mode, u8, {4, 0, 2}, {7, 0, 2});
  row("timestamp_valid", p.timestamp_valid, u8, {4, 2}, {7, 2});
  row("smoothing_enable", p.smoothing_enable, u8, {4, 3}, {7, 3});
  row("minor_version", p.minor_version, u8, {4, 4, 4}, {7, 4, 4});
  row("byte_swap_magic", p.byte_swap_magic, u16, 6, absent);
  row("host_frame", p.host_frame, u32, 8, 8);
  row("timestamp", p.timestamp, u32, 12, 16);
  row("last_ig_frame", p.last_ig_frame, u32, 16, 12);
}

void describe(EntityControl& p, Rows& row) {
  if (!row.start("entity_control", {2, 48}, {0x0025, 16})) return;
  row("entity_id", p.entity_id, u16, 2, 6);
  row("entity_state", p.entity_state, u8, {4, 0, 2}, {4, 0, 2});
  row("attach_state", p.attach_state, u8, {4, 2}, absent);
  row("collision_enable", p.collision_enable, u8, {4, 3}, {4, 2});
  row("inherit_alpha", p.inherit_alpha, u8, {4, 4}, {4, 3});
  row("clamp", p.clamp, u8, {4, 5, 2}, absent);
  row("animation_direction", p.animation_direction, u8, {5, 0}, absent);
  row("animation_loop", p.animation_loop, u8, {5, 1}, absent);
  row("animation_state", p.animation_state, u8, {5, 2, 2}, absent);
  row("smoothing_enable", p.smoothing_enable, u8, {5, 4}, {4, 4});
  row("extended_type", p.extended_type, u8, absent, {4, 5});
  row("alpha", p.alpha, u8, 6, 5);
  row("kind", p.kind, u8, absent, 8);
  row("domain", p.domain, u8, absent, 9);
  row("entity_type", p.entity_type, u16, 8, 10);
  row("category", p.category, u8, absent, 12);
  row("subcategory", p.subcategory, u8, absent, 13);
  row("specific", p.specific, u8, absent, 14);
  row("extra", p.extra, u8, absent, 15);
  row("parent_id", p.parent_id, u16, 10, absent);
  row("roll", p.angles.x, f32, 12, absent);
  row("pitch", p.angles.y, f32, 16, absent);
  row("yaw", p.angles.z, f32, 20, absent);
  row("lat_or_x", p.at.x, f64, 24, absent);
  row("lon_or_y", p.at.y, f64, 32, absent);
  row("alt_or_z", p.at.z, f64, 40, absent);
}

void describe(EntityPosition& p, Rows& row) {
  if (!row.start("entity_position", {}, {0x0001, 48})) return;
  row("attach_state", p.attach_state, u8, absent, {4, 0});
  row("clamp", p.clamp, u8, absent, {4, 1, 2});
  row("entity_id", p.entity_id, u16, absent, 6);
  row("parent_id", p.parent_id, u16, absent, 8);
  row("roll", p.angles.x, f32, absent, 12);
  row("pitch", p.angles.y, f32, absent, 16);
  row("yaw", p.angles.z, f32, absent, 20);
  row("lat_or_x", p.at.x, f64, absent, 24);
  row("lon_or_y", p.at.y, f64, absent, 32);
  row("alt_or_z", p.at.z, f64, absent, 40);
}

void describe(ConformalClampedEntity& p, Rows& row) {
  if (!row.start("conformal_clamped_entity", {3, 24}, {0x0002, 32})) return;
  row("entity_id", p.entity_id, u16, 2, 4);
  row("yaw", p.yaw, f32, 4, 8);
  row("lat", p.lat, f64, 8, 16);
  row("lon", p.lon, f64, 16, 24);
}

void describe(ComponentControl& p, Rows& row) {
  if (!row.start("component_control", {4, 32}, {0x0003, 40})) return;
  row("component_id", p.component_id, u16, 2, 4);
  row("instance_id", p.instance_id, u16, 4, 8);
  row("component_class", p.component_class, u8, {6, 0, 6}, {6, 0, 6});
  row("component_state", p.component_state, u8, 7, 7);
  row("data1", p.data[0], u32, 8, 16);
  row("data2", p.data[1], u32, 12, 20);
  row("data3", p.data[2], u32, 16, 24);
  row("data4", p.data[3], u32, 20, 28);
  row("data5", p.data[4], u32, 24, 32);
  row("data6", p.data[5], u32, 28, 36);
}

void describe(ShortComponentControl& p, Rows& row) {
  if (!row.start("short_component_control", {5, 16}, {0x0004, 24})) return;
  row("component_id", p.component_id, u16, 2, 4);
  row("instance_id", p.instance_id, u16, 4, 8);
  row("component_class", p.component_class, u8, {6, 0, 6}, {6, 0, 6});
  row("component_state", p.component_state, u8, 7, 7);
  row("data1", p.data[0], u32, 8, 16);
  row("data2", p.data[1], u32, 12, 20);
}

void describe(ArticulatedPart& p, Rows& row) {
  if (!row.start("articulated_part", {6, 32}, {0x0005, 32})) return;
  row("entity_id", p.entity_id, u16, 2, 4);
  row("part_id", p.part_id, u8, 4, 6);
  row("part_enable", p.part_enable, u8, {5, 0}, {7, 0});
  row("x_enable", p.enabled[0], u8, {5, 1}, {7, 1});
  row("y_enable", p.enabled[1], u8, {5, 2}, {7, 2});
  row("z_enable", p.enabled[2], u8, {5, 3}, {7, 3});
  row("roll_enable", p.enabled[5], u8, {5, 4}, {7, 4});
  row("pitch_enable", p.enabled[4], u8, {5, 5}, {7, 5});
  row("yaw_enable", p.enabled[3], u8, {5, 6}, {7, 6});
  row("x", p.values[0], f32, 8, 8);
  row("y", p.values[1], f32, 12, 12);
  row("z", p.values[2], f32, 16, 16);
  row("roll", p.values[5], f32, 20, 20);
  row("pitch", p.values[4], f32, 24, 24);
  row("yaw", p.values[3], f32, 28, 28);
}

void describe(ShortArticulatedPart& p, Rows& row) {
  if (!row.start("short_articulated_part", {7, 16}, {0x0006, 24})) return;
  row("entity_id", p.entity_id, u16, 2, 4);
  row("part_id_1", p.part_id[0], u8, 4, 6);
  row("part_id_2", p.part_id[1], u8, 5, 7);
  row("dof_select_1", p.dof_select[0], u8, {6, 0, 3}, {8, 0, 3});
  row("dof_select_2", p.dof_select[1], u8, {6, 3, 3}, {8, 3, 3});
  row("part_enable_1", p.part_enable[0], u8, {6, 6}, {8, 6});
  row("part_enable_2", p.part_enable[1], u8, {6, 7}, {8, 7});
  row("dof_1", p.dof[0], f32, 8, 12);
  row("dof_2", p.dof[1], f32, 12, 16);
}

void describe(RateControl& p, Rows& row) {
  if (!row.start("rate_control", {8, 32}, {0x0007, 32})) return;
  row("entity_id", p.entity_id, u16, 2, 4);
  row("part_id", p.part_id, u8, 4, 6);
  row("apply_to_part", p.apply_to_part, u8, {5, 0}, {7, 0});
  row("coordinate_system", p.coordinate_system, u8, {5, 1}, {7, 1});
  row("x_rate", p.linear.x, f32, 8, 8);
  row("y_rate", p.linear.y, f32, 12, 12);
  row("z_rate", p.linear.z, f32, 16, 16);
  row("roll_rate", p.angular.x, f32, 20, 20);
  row("pitch_rate", p.angular.y, f32, 24, 24);
  row("yaw_rate", p.angular.z, f32, 28, 28);
}

void describe(Trajectory& p, Rows& row) {
  if (!row.start("trajectory", {20, 24}, {})) return;
  row("entity_id", p.entity_id, u16, 2, absent);
  row("x_accel", p.linear.x, f32, 4, absent);
  row("y_accel", p.linear.y, f32, 8, absent);
  row("z_accel", p.linear.z, f32, 12, absent);
  row("retardation", p.retardation, f32, 16, absent);
  row("terminal_velocity", p.terminal_velocity, f32, 20, absent);
}

void describe(AccelerationControl& p, Rows& row) {
  if (!row.start("acceleration_control", {}, {0x0013, 32})) return;
  row("entity_id", p.entity_id, u16, absent, 4);
  row("part_id", p.part_id, u8, absent, 6);
  row("apply_to_part", p.apply_to_part, u8, absent, {7, 0});
  row("coordinate_system", p.coordinate_system, u8, absent, {7, 1});
  row("x_accel", p.linear.x, f32, absent, 8);
  row("y_accel", p.linear.y, f32, absent, 12);
  row("z_accel", p.linear.z, f32, absent, 16);
  row("roll_accel", p.angular.x, f32, absent, 20);
  row("pitch_accel", p.angular.y, f32, absent, 24);
  row("yaw_accel", p.angular.z, f32, absent, 28);
}

void describe(CelestialSphere& p, Rows& row) {
  if (!row.start("celestial_sphere", {9, 16}, {0x0008, 24})) return;
  row("hour", p.hour, u8, 2, 6);
  row("minute", p.minute, u8, 3, 7);
  row("ephemeris_enable", p.ephemeris_enable, u8, {4, 0}, {4, 0});
  row("sun_enable", p.sun_enable, u8, {4, 1}, {4, 1});
  row("moon_enable", p.moon_enable, u8, {4, 2}, {4, 2});
  row("stars_enable", p.stars_enable, u8, {4, 3}, {4, 3});
  row("date_time_valid", p.date_time_valid, u8, {4, 4}, {4, 4});
  row("seconds", p.seconds, u32_or_f32, absent, 8);
  row("date", p.date, u32, 8, 12);
  row("star_intensity", p.star_intensity, f32, 12, 16);
}

void describe(Atmosphere& p, Rows& row) {
  if (!row.start("atmosphere", {10, 32}, {0x0009, 32})) return;
  row("model_enable", p.model_enable, u8, {2, 0}, {4, 7});
  row("humidity", p.humidity, u8, 3, {4, 0, 7});
  row("air_temp", p.air_temp, f32, 4, 8);
  row("visibility", p.visibility, f32, 8, 12);
  row("wind_speed", p.wind_speed, f32, 12, 16);
  row("wind_vertical", p.wind_vertical, f32, 16, 20);
  row("wind_direction", p.wind_direction, f32, 20, 24);
  row("pressure", p.pressure, f32, 24, 28);
}

void describe(Weather& p, Rows& row) {
  if (!row.start("weather", {12, 56}, {0x000B, 72})) return;
  row("entity_or_region_id", p.entity_or_region_id, u16, 2, 8);
  row("layer_id", p.layer_id, u8, 4, 4);
  row("humidity", p.humidity, u8, 5, 5);
  row("weather_enable", p.weather_enable, u8, {6, 0}, {6, 0});
  row("scud_enable", p.scud_enable, u8, {6, 1}, {6, 1});
  row("random_winds", p.random_winds, u8, {6, 2}, {6, 2});
  row("random_lightning", p.random_lightning, u8, {6, 3}, {6, 3});
  row("cloud_type", p.cloud_type, u8, {6, 4, 4}, {6, 4, 4});
  row("scope", p.scope, u8, {7, 0, 2}, {7, 0, 2});
  row("severity", p.severity, u8, {7, 2, 3}, {7, 2, 3});
  row("top_scud_enable", p.top_scud_enable, u8, absent, {7, 5});
  row("air_temp", p.air_temp, f32, 8, 12);
  row("visibility", p.visibility, f32, 12, 16);
  row("scud_frequency", p.scud_frequency, f32, 16, 20);
  row("coverage", p.coverage, f32, 20, 24);
  row("base_elevation", p.base_elevation, f32, 24, 28);
  row("thickness", p.thickness, f32, 28, 32);
  row("transition_band", p.transition_band, f32, 32, 36);
  row("wind_speed", p.wind_speed, f32, 36, 40);
  row("wind_vertical", p.wind_vertical, f32, 40, 44);
  row("wind_direction", p.wind_direction, f32, 44, 48);
  row("pressure", p.pressure, f32, 48, 52);
  row("aerosol", p.aerosol, f32, 52, 56);
  row("top_scud_frequency", p.top_scud_frequency, f32, absent, 60);
  row("top_transition_band", p.top_transition_band, f32, absent, 64);
}

void describe(MaritimeSurface& p, Rows& row) {
  if (!row.start("maritime_surface", {13, 24}, {0x000C, 24})) return;
  row("entity_or_region_id", p.entity_or_region_id, u16, 2, 6);
  row("surface_enable", p.surface_enable, u8, {4, 0}, {4, 0});
  row("whitecap_enable", p.whitecap_enable, u8, {4, 1}, {4, 1});
  row("scope", p.scope, u8, {4, 2, 2}, {4, 2, 2});
  row("surface_height", p.surface_height, f32, 8, 8);
  row("water_temp", p.water_temp, f32, 12, 12);
  row("clarity", p.clarity, f32, 16, 16);
}

void describe(Wave& p, Rows& row) {
  if (!row.start("wave", {14, 32}, {0x000D, 32})) return;
  row("entity_or_region_id", p.entity_or_region_id, u16, 2, 6);
  row("wave_id", p.wave_id, u8, 4, 4);
  row("wave_enable", p.wave_enable, u8, {5, 0}, {5, 0});
  row("scope", p.scope, u8, {5, 1, 2}, {5, 1, 2});
  row("breaker_type", p.breaker_type, u8, {5, 3, 2}, {5, 3, 2});
  row("height", p.height, f32, 8, 8);
  row("wavelength", p.wavelength, f32, 12, 12);
  row("period", p.period, f32, 16, 16);
  row("direction", p.direction, f32, 20, 20);
  row("phase_offset", p.phase_offset, f32, 24, 24);
  row("leading", p.leading, f32, 28, 28);
}

void describe(ViewControl& p, Rows& row) {
  if (!row.start("view_control", {16, 32}, {0x000F, 40})) return;
  row("view_id", p.view_id, u16, 2, 6);
  row("group_id", p.group_id, u8, 4, 4);
  row("x_enable", p.enabled[0], u8, {5, 0}, {5, 0});
  row("y_enable", p.enabled[1], u8, {5, 1}, {5, 1});
  row("z_enable", p.enabled[2], u8, {5, 2}, {5, 2});
  row("roll_enable", p.enabled[5], u8, {5, 3}, {5, 3});
  row("pitch_enable", p.enabled[4], u8, {5, 4}, {5, 4});
  row("yaw_enable", p.enabled[3], u8, {5, 5}, {5, 5});
  row("entity_id", p.entity_id, u16, 6, 8);
  row("x", p.values[0], f32, 8, 12);
  row("y", p.values[1], f32, 12, 16);
  row("z", p.values[2], f32, 16, 20);
  row("roll", p.values[5], f32, 20, 24);
  row("pitch", p.values[4], f32, 24, 28);
  row("yaw", p.values[3], f32, 28, 32);
}

void describe(ViewDefinition& p, Rows& row) {
  if (!row.start("view_definition", {21, 32}, {0x0014, 40})) return;
  row("view_id", p.view_id, u16, 2, 4);
  row("group_id", p.group_id, u8, 4, 6);
  row("near_enable", p.near_enable, u8, {5, 0}, {7, 0});
  row("far_enable", p.far_enable, u8, {5, 1}, {7, 1});
  row("left_enable", p.left_enable, u8, {5, 2}, {7, 2});
  row("right_enable", p.right_enable, u8, {5, 3}, {7, 3});
  row("top_enable", p.top_enable, u8, {5, 4}, {7, 4});
  row("bottom_enable", p.bottom_enable, u8, {5, 5}, {7, 5});
  row("mirror", p.mirror, u8, {5, 6, 2}, {7, 6, 2});
  row("pixel_replication", p.pixel_replication, u8, {6, 0, 3}, {8, 0, 3});
  row("projection", p.projection, u8, {6, 3}, {8, 3});
  row("reorder", p.reorder, u8, {6, 4}, {8, 4});
  row("view_type", p.view_type, u8, {6, 5, 3}, {8, 5, 3});
  row("near", p.near, f32, 8, 12);
  row("far", p.far, f32, 12, 16);
  row("left", p.left, f32, 16, 20);
  row("right", p.right, f32, 20, 24);
  row("top", p.top, f32, 24, 28);
  row("bottom", p.bottom, f32, 28, 32);
}

void describe(SensorControl& p, Rows& row) {
  if (!row.start("sensor_control", {17, 24}, {0x0010, 32})) return;
  row("view_id", p.view_id, u16, 2, 8);
  row("sensor_id", p.sensor_id, u8, 4, 4);
  row("sensor_on", p.sensor_on, u8, {5, 0}, {5, 0});
  row("polarity", p.polarity, u8, {5, 1}, {5, 1});
  row("line_dropout", p.line_dropout, u8, {5, 2}, {5, 2});
  row("auto_gain", p.auto_gain, u8, {5, 3}, {5, 3});
  row("track_black", p.track_black, u8, {5, 4}, {5, 4});
  row("track_mode", p.track_mode, u8, {5, 5, 3}, {5, 5, 3});
  row("response_type", p.response_type, u8, {6, 0}, {6, 0});
  row("gain", p.gain, f32, 8, 12);
  row("level", p.level, f32, 12, 16);
  row("ac_coupling", p.ac_coupling, f32, 16, 20);
  row("noise", p.noise, f32, 20, 24);
}

void describe(EarthModel& p, Rows& row) {
  if (!row.start("earth_model", {19, 24}, {0x0012, 24})) return;
  row("custom_enable", p.custom_enable, u8, {2, 0}, {4, 0});
  row("equatorial_radius", p.equatorial_radius, f64, 8, 8);
  row("flattening", p.flattening, f64, 16, 16);
}

void describe(CollisionSegmentDefinition& p, Rows& row) {
  if (!row.start("collision_segment_definition", {22, 40}, {0x0015, 40})) return;
  row("entity_id", p.entity_id, u16, 2, 6);
  row("segment_id", p.segment_id, u8, 4, 4);
  row("segment_enable", p.segment_enable, u8, {5, 0}, {5, 0});
  row("x1", p.from.x, f32, 8, 8);
  row("y1", p.from.y, f32, 12, 12);
  row("z1", p.from.z, f32, 16, 16);
  row("x2", p.to.x, f32, 20, 20);
  row("y2", p.to.y, f32, 24, 24);
  row("z2", p.to.z, f32, 28, 28);
  row("material_mask", p.material_mask, u32, 32, 32);
}

void describe(CollisionVolumeDefinition& p, Rows& row) {
  if (!row.start("collision_volume_definition", {23, 48}, {0x0016, 48})) return;
  row("entity_id", p.entity_id, u16, 2, 6);
  row("volume_id", p.volume_id, u8, 4, 4);
  row("volume_enable", p.volume_enable, u8, {5, 0}, {5, 0});
  row("volume_type", p.volume_type, u8, {5, 1}, {5, 1});
  row("x", p.centre.x, f32, 8, 8);
  row("y", p.centre.y, f32, 12, 12);
  row("z", p.centre.z, f32, 16, 16);
  row("height_or_radius", p.height_or_radius, f32, 20, 20);
  row("width", p.width, f32, 24, 24);
  row("depth", p.depth, f32, 28, 28);
  row("roll", p.angles.x, f32, 32, 32);
  row("pitch", p.angles.y, f32, 36, 36);
  row("yaw", p.angles.z, f32, 40, 40);
}

void describe(HatHotRequest& p, Rows& row) {
  if (!row.start("hat_hot_request", {24, 32}, {0x0017, 40})) return;
  row("request_id", p.request_id, u16, 2, 4);
  row("request_type", p.request_type, u8, {4, 0, 2}, {8, 0, 2});
  row("coordinate_system", p.coordinate_system, u8, {4, 2}, {8, 2});
  row("update_period", p.update_period, u8, 5, 9);
  row("entity_id", p.entity_id, u16, 6, 6);
  row("lat_or_x", p.at.x, f64, 8, 16);
  row("lon_or_y", p.at.y, f64, 16, 24);
  row("alt_or_z", p.at.z, f64, 24, 32);
}

void describe(LosSegmentRequest& p, Rows& row) {
  if (!row.start("los_segment_request", {25, 64}, {0x0018, 72})) return;
  row("request_id", p.request_id, u16, 2, 4);
  row("request_type", p.request_type, u8, {4, 0}, {8, 0});
  row("source_system", p.source_system, u8, {4, 1}, {8, 1});
  row("dest_system", p.dest_system, u8, {4, 2}, {8, 2});
  row("response_system", p.response_system, u8, {4, 3}, {8, 3});
  row("dest_entity_valid", p.dest_entity_valid, u8, {4, 4}, {8, 4});
  row("alpha_threshold", p.alpha_threshold, u8, 5, 9);
  row("source_entity_id", p.source_entity_id, u16, 6, 6);
  row("source_lat_or_x", p.source.x, f64, 8, 16);
  row("source_lon_or_y", p.source.y, f64, 16, 24);
  row("source_alt_or_z", p.source.z, f64, 24, 32);
  row("dest_lat_or_x", p.dest.x, f64, 32, 40);
  row("dest_lon_or_y", p.dest.y, f64, 40, 48);
  row("dest_alt_or_z", p.dest.z, f64, 48, 56);
  row("material_mask", p.material_mask, u32, 56, 64);
  row("update_period", p.update_period, u8, 60, 12);
  row("dest_entity_id", p.dest_entity_id, u16, 62, 10);
}

void describe(LosVectorRequest& p, Rows& row) {
  if (!row.start("los_vector_request", {26, 56}, {0x0019, 64})) return;
  row("request_id", p.request_id, u16, 2, 4);
  row("request_type", p.request_type, u8, {4, 0}, {8, 0});
  row("source_system", p.source_system, u8, {4, 1}, {8, 1});
  row("response_system", p.response_system, u8, {4, 2}, {8, 2});
  row("alpha_threshold", p.alpha_threshold, u8, 5, 9);
  row("entity_id", p.entity_id, u16, 6, 6);
  row("azimuth", p.azimuth, f32, 8, 16);
  row("elevation", p.elevation, f32, 12, 20);
  row("min_range", p.min_range, f32, 16, 24);
  row("max_range", p.max_range, f32, 20, 28);
  row("source_lat_or_x", p.source.x, f64, 24, 32);
  row("source_lon_or_y", p.source.y, f64, 32, 40);
  row("source_alt_or_z", p.source.z, f64, 40, 48);
  row("material_mask", p.material_mask, u32, 48, 56);
  row("update_period", p.update_period, u8, 52, 10);
}

void describe(PositionRequest& p, Rows& row) {
  if (!row.start("position_request", {27, 8}, {0x001A, 8})) return;
  row("object_id", p.object_id, u16, 2, 6);
  row("part_id", p.part_id, u8, 4, 4);
  row("update_mode", p.update_mode, u8, {5, 0}, {5, 0});
  row("object_class", p.object_class, u8, {5, 1, 3}, {5, 1, 3});
  row("coordinate_system", p.coordinate_system, u8, {5, 4, 2}, {5, 4, 2});
}

void describe(AnimationControl& p, Rows& row) {
  if (!row.start("animation_control", {}, {0x0026, 16})) return;
  row("animation_state", p.animation_state, u8, absent, {4, 0});
  row("frame_reset", p.frame_reset, u8, absent, {4, 1});
  row("loop", p.loop, u8, absent, {4, 2});
  row("inherit_alpha", p.inherit_alpha, u8, absent, {4, 3});
  row("alpha", p.alpha, u8, absent, 5);
  row("entity_id", p.entity_id, u16, absent, 6);
  row("animation_id", p.animation_id, u16, absent, 8);
  row("speed", p.speed, f32, absent, 12);
}

void describe(StartOfFrame& p, Rows& row) {
  if (!row.start("start_of_frame", {101, 24}, {0xFFFF, 24})) return;
  row("major_version", p.major_version, u8, 2, 4);
  row("database_number", p.database_number, i8, 3, 5);
  row("ig_status", p.ig_status, u8, 4, absent);
  row("ig_mode", p.ig_mode, u8, {5, 0, 2}, {7, 0, 2});
  row("timestamp_valid", p.timestamp_valid, u8, {5, 2}, {7, 2});
  row("earth_model", p.earth_model, u8, {5, 3}, {7, 3});
  row("minor_version", p.minor_version, u8, {5, 4, 4}, {7, 4, 4});
  row("byte_swap_magic", p.byte_swap_magic, u16, 6, absent);
  row("ig_frame", p.ig_frame, u32, 8, 8);
  row("timestamp", p.timestamp, u32, 12, 12);
  row("last_host_frame", p.last_host_frame, u32, 16, 16);
  row("overframing", p.overframing, u8, absent, {20, 0});
  row("paging", p.paging, u8, absent, {20, 1});
  row("excess_data", p.excess_data, u8, absent, {20, 2});
}

void describe(HatHotResponse& p, Rows& row) {
  if (!row.start("hat_hot_response", {102, 16}, {0x0FFF, 16})) return;
  row("request_id", p.request_id, u16, 2, 6);
  row("valid", p.valid, u8, {4, 0}, {4, 0});
  row("response_type", p.response_type, u8, {4, 1}, {4, 1});
  row("host_frame_lsn", p.host_frame_lsn, u8, {4, 4, 4}, {4, 4, 4});
  row("height", p.height, f64, 8, 8);
}

void describe(HatHotExtendedResponse& p, Rows& row) {
  if (!row.start("hat_hot_extended_response", {103, 40}, {0x0FFE, 40})) return;
  row("request_id", p.request_id, u16, 2, 6);
  row("valid", p.valid, u8, {4, 0}, {4, 0});
  row("host_frame_lsn", p.host_frame_lsn, u8, {4, 4, 4}, {4, 4, 4});
  row("hat", p.hat, f64, 8, 8);
  row("hot", p.hot, f64, 16, 16);
  row("material", p.material, u32, 24, 24);
  row("normal_azimuth", p.normal_azimuth, f32, 28, 28);
  row("normal_elevation", p.normal_elevation, f32, 32, 32);
}

void describe(LosResponse& p, Rows& row) {
  if (!row.start("los_response", {104, 16}, {0x0FFD, 24})) return;
  row("request_id", p.request_id, u16, 2, 4);
  row("valid", p.valid, u8, {4, 0}, {8, 0});
  row("entity_valid", p.entity_valid, u8, {4, 1}, {8, 1});
  row("visible", p.visible, u8, {4, 2}, {8, 2});
  row("host_frame_lsn", p.host_frame_lsn, u8, {4, 4, 4}, {8, 4, 4});
  row("response_count", p.response_count, u8, 5, 9);
  row("entity_id", p.entity_id, u16, 6, 6);
  row("range", p.range, f64, 8, 16);
}

void describe(LosExtendedResponse& p, Rows& row) {
  if (!row.start("los_extended_response", {105, 56}, {0x0FFC, 64})) return;
  row("request_id", p.request_id, u16, 2, 4);
  row("valid", p.valid, u8, {4, 0}, {8, 0});
  row("entity_valid", p.entity_valid, u8, {4, 1}, {8, 1});
  row("range_valid", p.range_valid, u8, {4, 2}, {8, 2});
  row("visible", p.visible, u8, {4, 3}, {8, 3});
  row("host_frame_lsn", p.host_frame_lsn, u8, {4, 4, 4}, {8, 4, 4});
  row("response_count", p.response_count, u8, 5, 9);
  row("entity_id", p.entity_id, u16, 6, 6);
  row("range", p.range, f64, 8, 16);
  row("lat_or_x", p.at.x, f64, 16, 24);
  row("lon_or_y", p.at.y, f64, 24, 32);
  row("alt_or_z", p.at.z, f64, 32, 40);
  row("red", p.red, u8, 40, 48);
  row("green", p.green, u8, 41, 49);
  row("blue", p.blue, u8, 42, 50);
  row("alpha", p.alpha, u8, 43, 51);
  row("material", p.material, u32, 44, 52);
  row("normal_azimuth", p.normal_azimuth, f32, 48, 56);
  row("normal_elevation", p.normal_elevation, f32, 52, 60);
}

void describe(PositionResponse& p, Rows& row) {
  if (!row.start("position_response", {108, 48}, {0x0FF9, 48})) return;
  row("object_id", p.object_id, u16, 2, 6);
  row("part_id", p.part_id, u8, 4, 4);
  row("object_class", p.object_class, u8, {5, 0, 3}, {5, 0, 3});
  row("coordinate_system", p.coordinate_system, u8, {5, 3, 2}, {5, 3, 2});
  row("lat_or_x", p.at.x, f64, 8, 8);
  row("lon_or_y", p.at.y, f64, 16, 16);
  row("alt_or_z", p.at.z, f64, 24, 24);
  row("roll", p.angles.x, f32, 32, 32);
  row("pitch", p.angles.y, f32, 36, 36);
  row("yaw", p.angles.z, f32, 40, 40);
}

void describe(CollisionSegmentNotification& p, Rows& row) {
  if (!row.start("collision_segment_notification", {113, 16}, {0x0FF4, 24})) return;
  row("entity_id", p.entity_id, u16, 2, 4);
  row("segment_id", p.segment_id, u8, 4, 8);
  row("collision_type", p.collision_type, u8, {5, 0}, {9, 0});
  row("contacted_entity_id", p.contacted_entity_id, u16, 6, 6);
  row("material", p.material, u32, 8, 12);
  row("distance", p.distance, f32, 12, 16);
}

void describe(CollisionVolumeNotification& p, Rows& row) {
  if (!row.start("collision_volume_notification", {114, 16}, {0x0FF3, 16})) return;
  row("entity_id", p.entity_id, u16, 2, 4);
  row("volume_id", p.volume_id, u8, 4, 8);
  row("collision_type", p.collision_type, u8, {5, 0}, {9, 0});
  row("contacted_entity_id", p.contacted_entity_id, u16, 6, 6);
  row("contacted_volume_id", p.contacted_volume_id, u8, 8, 10);
}

void describe(AnimationStop& p, Rows& row) {
  if (!row.start("animation_stop", {115, 8}, {0x0FF2, 8})) return;
  row("entity_id", p.entity_id, u16, 2, 4);
}

void describe(IgMessage& p, Rows& row) {
  if (!row.start("ig_message", {117, 4}, {0x0FF0, 8})) return;
  row("message_id", p.message_id, u16, 2, 4);
  row.text(p.text);
}

}  // namespace

void describe_packet(Packet& packet, Rows& rows) {
  std::visit([&](auto& each) { describe(each, rows); }, packet);
}

}  // namespace earthrise::link::cigi
