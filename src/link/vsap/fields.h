#pragma once

#include <optional>

#include "command/schema.pb.h"
#include "link/vsap/codec.h"

// The private types that a scene declares.
namespace earthrise::link::vsap {

/// Checks the declarations. Throws InputError.
[[nodiscard]] TypeTable type_table_of(const command::Connect& connect);

/// Scaled to our units. Absent if it lies beyond the bytes, or is not finite.
[[nodiscard]] std::optional<double> read_field(const command::Field& field, std::span<const std::byte> bytes);
/// Scales it back, and keeps it within its type's range. The field must lie within the bytes.
void write_field(const command::Field& field, double value, std::span<std::byte> bytes);

}  // namespace earthrise::link::vsap
