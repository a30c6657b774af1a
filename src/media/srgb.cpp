#include "media/srgb.h"

#include <cmath>

namespace earthrise::media {

SrgbTables::SrgbTables() {
  const auto decode = [](double value) {
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  };
  for (size_t code = 0; code < linear_.size(); ++code) linear_[code] = decode(code / 255.0);
  int step = 0;
  for (int code = 0; code < 256; ++code) {
    const double upper_edge = decode((code + 0.5) / 255) * steps;
    for (; step <= steps && step < upper_edge; ++step) codes_[step] = code;
  }
}

const SrgbTables& srgb_tables() {
  static const SrgbTables tables;
  return tables;
}

}  // namespace earthrise::media
