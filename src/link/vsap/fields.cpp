#include "link/vsap/fields.h"

#include <algorithm>
#include <limits>

#include "core/error.h"
#include "link/wire.h"

namespace earthrise::link::vsap {
namespace {

/// Calls `action` with a zero of the type.
template <class Action>
auto with_type(command::Number type, const Action& action) {
  switch (type) {
    case command::NUMBER_F64:
      return action(double{});
    case command::NUMBER_I8:
      return action(int8_t{});
    case command::NUMBER_U8:
      return action(uint8_t{});
    case command::NUMBER_I16:
      return action(int16_t{});
    case command::NUMBER_U16:
      return action(uint16_t{});
    case command::NUMBER_I32:
      return action(int32_t{});
    case command::NUMBER_U32:
      return action(uint32_t{});
    default:
      return action(float{});
  }
}

size_t end_of(const command::Field& field) {
  return field.offset() + with_type(field.type(), [](auto zero) { return sizeof zero; });
}

double scale_of(const command::Field& field) { return field.has_scale() ? field.scale() : 1; }

enum class Role { state, request, reply };

bool suits(const command::Field& field, Role role) {
  const int meanings =
      int{field.has_channel()} + int{field.has_part()} + int{field.has_switch_()} + int{field.has_holds()};
  const bool is_place = field.holds() == command::MEANING_LAT || field.holds() == command::MEANING_LON;
  const bool is_state = field.holds() == command::MEANING_TERRAIN;
  return meanings == 1 && (role == Role::state ? is_state : (role == Role::request ? is_place : !is_state));
}

void check_fields(const command::TypeSize& type, Role role) {
  constexpr std::array choices{R"(channel, part, switch or holds="terrain"; or give the type a <reply>)",
                               R"(holds="lat" or holds="lon")", "holds, with any word but terrain"};
  for (const command::Field& field : type.field()) {
    if (!field.has_offset() || end_of(field) > static_cast<size_t>(type.size()))
      throw InputError("a field of type {} does not lie within its {} bytes. Check its offset and its type.",
                       type.type(), type.size());
    if (!suits(field, role)) {
      throw InputError("the field at offset {} of type {} needs one meaning. Give it {}.", field.offset(),
                       type.type(), choices.at(static_cast<size_t>(role)));
    }
    if (scale_of(field) == 0)
      throw InputError("a field of type {} has a scale of 0. Give it another.", type.type());
  }
}

void check_request(const command::TypeSize& type) {
  constexpr int largest_reply = 1024;
  for (const command::Meaning meaning : {command::MEANING_LAT, command::MEANING_LON}) {
    if (std::ranges::count(type.field(), meaning, &command::Field::holds) != 1)
      throw InputError(
          R"(type {} asks for a height. Give it one field that holds="lat", and one that holds="lon".)",
          type.type());
  }
  if (!type.reply().has_type() || !type.reply().has_size() || type.reply().size() > largest_reply)
    throw InputError("the reply to type {} needs a type, and a size of up to {} bytes.", type.type(),
                     largest_reply);
  check_fields(type.reply(), Role::reply);
}

void add_types(const google::protobuf::RepeatedPtrField<command::TypeSize>& listed,
               std::map<int, size_t>& sizes, std::set<int>& kept) {
  for (const command::TypeSize& type : listed) {
    if (type.has_reply()) check_request(type);
    check_fields(type, type.has_reply() ? Role::request : Role::state);
    sizes[type.type()] = type.size();
    if (type.field_size() > 0) kept.insert(type.type());
  }
}

}  // namespace

TypeTable type_table_of(const command::Connect& connect) {
  TypeTable types;
  if (connect.has_model_geo_type()) types.model_geo = connect.model_geo_type();
  add_types(connect.object(), types.object_sizes, types.kept_objects);
  add_types(connect.setup(), types.setup_sizes, types.kept_setups);
  if (types.object_sizes.contains(types.model_geo)) {
    throw InputError(
        "type {} is MODEL_GEO, so it cannot be skipped. Remove its <object>, or set model-geo-type.",
        types.model_geo);
  }
  return types;
}

std::optional<double> read_field(const command::Field& field, std::span<const std::byte> bytes) {
  if (end_of(field) > bytes.size()) return {};
  const double value = field.add() + scale_of(field) * with_type(field.type(), [&](auto zero) {
                                       return static_cast<double>(number_at<decltype(zero)>(
                                           bytes, field.offset(), std::endian::little));
                                     });
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

void write_field(const command::Field& field, double value, std::span<std::byte> bytes) {
  value = (value - field.add()) / scale_of(field);
  with_type(field.type(), [&]<class Number>(Number) {
    using Limits = std::numeric_limits<Number>;
    const double within =
        std::clamp<double>(Limits::is_integer ? std::round(value) : value, Limits::lowest(), Limits::max());
    put_number(bytes, field.offset(), static_cast<Number>(within), std::endian::little);
  });
}

}  // namespace earthrise::link::vsap
