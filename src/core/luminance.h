#pragma once

namespace earthrise {

/// Of linear Rec. 709 red, green and blue, in any GLM vector.
template <class Colour>
[[nodiscard]] constexpr auto luminance(const Colour& colour) {
  return static_cast<decltype(colour.r)>(0.2126 * colour.r + 0.7152 * colour.g + 0.0722 * colour.b);
}

}  // namespace earthrise
