#pragma once

#include <google/protobuf/repeated_field.h>

#include <span>

namespace earthrise::command {

template <class Number>
[[nodiscard]] std::span<const Number> span_of(const google::protobuf::RepeatedField<Number>& list) {
  return {list.data(), static_cast<size_t>(list.size())};
}

}  // namespace earthrise::command
