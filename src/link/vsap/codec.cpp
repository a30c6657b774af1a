#include "link/vsap/codec.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <numbers>
#include <optional>

namespace earthrise::link::vsap {
namespace {

struct Header {
  float version;
  int32_t size;
  int32_t reply;
  int32_t object_count;
};

struct ObjectHeader {
  int32_t type;
  int32_t length;
  int32_t index;
  int32_t setup_count;
  double sim_time;
};

struct ModelGeo {
  double lat;
  double lon;
  float height;
  float heading;
  float pitch;
  float roll;
};

static_assert(std::endian::native == std::endian::little);
static_assert(sizeof(Header) == 16 && sizeof(ObjectHeader) == 24 && sizeof(ModelGeo) == 32);

constexpr double degrees_per_radian = 180 / std::numbers::pi;
constexpr size_t setup_type_size = sizeof(int32_t);

template <class Record>
void append_record(std::vector<std::byte>& bytes, const Record& record) {
  bytes.resize(bytes.size() + sizeof record);
  std::memcpy(&bytes[bytes.size() - sizeof record], &record, sizeof record);
}

float to_radians(double degrees) { return static_cast<float>(std::fmod(degrees, 360) / degrees_per_radian); }

/// One pass over a datagram.
class Walk {
 public:
  /// `listed_header` is how many bytes of each listed object size are its header.
  Walk(std::span<const std::byte> bytes, const TypeTable& types, size_t listed_header)
      : bytes_(bytes), types_(types), listed_header_(listed_header) {
    result.fault = read_datagram();
    if (result.fault == Fault::malformed) result = {.fault = Fault::malformed};
  }

  [[nodiscard]] bool fits_exactly() const { return result.fault == Fault::none && at_ == bytes_.size(); }

  Decoded result;

 private:
  bool skip(size_t count) {
    if (count > bytes_.size() - at_) return false;
    at_ += count;
    return true;
  }

  template <class Record>
  std::optional<Record> read() {
    Record record{};
    if (!skip(sizeof record)) return {};
    std::memcpy(&record, &bytes_[at_ - sizeof record], sizeof record);
    return record;
  }

  Fault read_datagram() {
    const auto header = read<Header>();
    if (!header || header->object_count < 0) return Fault::malformed;
    result.wants_reply = header->reply != 0;
    result.version = header->version;
    for (objects_left_ = header->object_count; objects_left_ > 0;) {
      --objects_left_;
      if (const Fault fault = read_object(); fault != Fault::none) return fault;
    }
    return Fault::none;
  }

  Fault read_object() {
    const size_t start = at_;
    const auto object = read<ObjectHeader>();
    if (!object || object->setup_count < 0) return Fault::malformed;

    if (object->type == types_.model_geo) {
      const auto geo = read<ModelGeo>();
      if (!geo) return Fault::malformed;
      add_pose(*object, *geo);
    } else if (const auto size = types_.object_sizes.find(object->type); size != types_.object_sizes.end()) {
      if (size->second < listed_header_ || !skip(size->second - listed_header_)) return Fault::malformed;
      if (types_.kept_objects.contains(object->type))
        keep(false, object->type, *object, size->second - listed_header_);
    } else {
      if (skip_by_length(start, object->length, object->setup_count)) return Fault::none;
      result.unlisted_type = object->type;
      return Fault::unlisted_object;
    }

    for (int setups_left = object->setup_count - 1; setups_left >= 0; --setups_left) {
      const auto type = read<int32_t>();
      if (!type) return Fault::malformed;
      const auto size = types_.setup_sizes.find(*type);
      if (size == types_.setup_sizes.end()) {
        if (skip_by_length(start, object->length, setups_left)) return Fault::none;
        result.unlisted_type = *type;
        return Fault::unlisted_setup;
      }
      if (size->second < setup_type_size || !skip(size->second - setup_type_size)) return Fault::malformed;
      if (types_.kept_setups.contains(*type)) keep(true, *type, *object, size->second);
    }
    return Fault::none;
  }

  // A length is plausible if it covers the object's unread setups and leaves room for the later objects.
  bool skip_by_length(size_t start, int32_t length, size_t unread_setups) {
    if (length <= 0) return false;
    const size_t end = start + length;
    if (end < at_ + unread_setups * setup_type_size) return false;
    if (end + objects_left_ * sizeof(ObjectHeader) > bytes_.size()) return false;
    at_ = end;
    return true;
  }

  /// The last `size` bytes that were passed.
  void keep(bool is_setup, int type, const ObjectHeader& object, size_t size) {
    result.kept.push_back({is_setup, type, object.index, object.sim_time, bytes_.subspan(at_ - size, size)});
  }

  void add_pose(const ObjectHeader& object, const ModelGeo& geo) {
    const command::HostPose pose{.index = object.index,
                                 .time = object.sim_time,
                                 .lat = geo.lat,
                                 .lon = geo.lon,
                                 .height = geo.height,
                                 .heading = geo.heading * degrees_per_radian,
                                 .pitch = geo.pitch * degrees_per_radian,
                                 .roll = geo.roll * degrees_per_radian};
    if (command::is_valid(pose)) {
      result.poses.push_back(pose);
    } else {
      ++result.invalid_poses;
    }
  }

  std::span<const std::byte> bytes_;
  const TypeTable& types_;
  size_t listed_header_;
  size_t at_ = 0;
  size_t objects_left_ = 0;
};

}  // namespace

Decoded decode(std::span<const std::byte> datagram, const TypeTable& types) {
  Walk walk(datagram, types, 0);
  if (!walk.fits_exactly() && !types.object_sizes.empty()) {
    // A host's sizeof may include the object's header. The datagram's own length tells which was meant.
    Walk with_headers(datagram, types, sizeof(ObjectHeader));
    if (with_headers.fits_exactly()) return std::move(with_headers.result);
  }
  return std::move(walk.result);
}

std::vector<std::byte> encode(std::span<const command::HostPose> poses, int model_geo_type) {
  constexpr int32_t object_size = sizeof(ObjectHeader) + sizeof(ModelGeo);
  const auto count = static_cast<int32_t>(poses.size());
  const int32_t size = sizeof(Header) + count * object_size;
  std::vector<std::byte> bytes;
  bytes.reserve(size);
  append_record(bytes, Header{1, size, 0, count});
  for (const command::HostPose& pose : poses) {
    append_record(bytes, ObjectHeader{model_geo_type, object_size, pose.index, 0, pose.time});
    append_record(bytes, ModelGeo{pose.lat, pose.lon, static_cast<float>(pose.height),
                                  to_radians(pose.heading), to_radians(pose.pitch), to_radians(pose.roll)});
  }
  return bytes;
}

std::vector<std::byte> encode_reply(float version, std::span<const Kept> objects) {
  size_t size = sizeof(Header);
  for (const Kept& object : objects) size += sizeof(ObjectHeader) + object.bytes.size();
  std::vector<std::byte> bytes;
  append_record(bytes, Header{version, static_cast<int32_t>(size), 0, static_cast<int32_t>(objects.size())});
  for (const Kept& object : objects) {
    const auto length = static_cast<int32_t>(sizeof(ObjectHeader) + object.bytes.size());
    append_record(bytes, ObjectHeader{object.type, length, object.index, 0, object.time});
    bytes.insert(bytes.end(), object.bytes.begin(), object.bytes.end());
  }
  return bytes;
}

}  // namespace earthrise::link::vsap
