#include "sky/stars.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/glm.hpp>

#include "core/error.h"
#include "core/files.h"

namespace earthrise::sky {
namespace {

/// The catalogue's colour is a class, from blue to garnet red. These are the median colour temperatures of
/// each class's stars in the Yale Bright Star Catalogue; the first class has none, and the last is too small
/// to tell.
constexpr std::array<double, 7> class_kelvin{25000, 12000, 9250, 5400, 4700, 3350, 3000};

// The Planckian locus after Krystek 1985, in CIE 1960 coordinates.
glm::vec3 black_body_colour(double kelvin) {
  const double t = kelvin;
  const double u = (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) /
                   (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t);
  const double v = (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) /
                   (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t);
  const glm::dvec3 xyz(1.5 * u / v, 1, (4 - u - 10 * v) / (2 * v));
  return glm::dmat3(3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.2040, -0.4986, 0.0415, 1.0570) * xyz;
}

uint64_t big_endian(std::string_view bytes) {
  uint64_t value = 0;
  for (const char byte : bytes) value = value << 8U | static_cast<uint8_t>(byte);
  return value;
}

// After "star" and a version: int32 number; float64 right ascension, declination and magnitude; int32 colour.
std::vector<Star> read_stars(const std::filesystem::path& file) {
  constexpr std::string_view header("star\0\0\0\4", 8);
  constexpr size_t record_size = 32;
  const std::string bytes = read_file(file);
  if (!bytes.starts_with(header) || (bytes.size() - header.size()) % record_size != 0)
    throw InputError("{}: this is not a whole star catalogue of version 4.", file.string());

  std::vector<Star> stars;
  for (size_t at = header.size(); at < bytes.size(); at += record_size) {
    const std::string_view record = std::string_view(bytes).substr(at, record_size);
    const auto real = [&](size_t offset) {
      return std::bit_cast<double>(big_endian(record.substr(offset, 8)));
    };
    const double right_ascension = real(4);
    const double declination = real(12);
    const double magnitude = real(20);
    const uint64_t colour = big_endian(record.substr(28));
    if (!std::isfinite(right_ascension + declination + magnitude) || colour >= class_kelvin.size())
      throw InputError("{}: the star at byte {} is damaged.", file.string(), at);
    stars.push_back({{std::cos(declination) * std::cos(right_ascension),
                      std::cos(declination) * std::sin(right_ascension), std::sin(declination)},
                     static_cast<float>(magnitude),
                     black_body_colour(class_kelvin[colour])});
  }
  std::ranges::stable_sort(stars, {}, &Star::magnitude);
  return stars;
}

}  // namespace

std::vector<Star> load_stars(Log& log, const std::filesystem::path& file) {
  try {
    return read_stars(file);
  } catch (const InputError& error) {
    log.warn_once("stars", fmt::format("{} For stars in the sky, install marble-qt-data.", error.what()));
    return {};
  }
}

}  // namespace earthrise::sky
