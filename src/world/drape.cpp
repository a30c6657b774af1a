#include "world/drape.h"

#include "command/schema.pb.h"
#include "core/error.h"
#include "media/canvas.h"
#include "media/mipmaps.h"
#include "model/forms/colour_maps.h"
#include "terrain/flat_map.h"

namespace earthrise::world {
namespace {
namespace draping {

glm::dvec2 range_of(const command::Drape& given, const terrain::FlatMap& map) {
  if (given.has_range()) {
    if (given.range().low() == given.range().high()) throw InputError("its range is empty. Give LOW,HIGH.");
    return {given.range().low(), given.range().high()};
  }
  float least = INFINITY;
  float most = -INFINITY;
  for (const float value : map.values.cells) least = std::fmin(least, value), most = std::fmax(most, value);
  return least < most ? glm::dvec2(least, most) : glm::dvec2(std::min(least, 0.0F), std::max(most, 1.0F));
}

Drape drape_of(const command::Drape& given, const Body& body) {
  const double opacity = given.has_opacity() ? given.opacity() : 1;
  if (!(opacity >= 0 && opacity <= 1) || !command::ColourMap_IsValid(given.colour_map()))
    throw InputError("its opacity must be from 0 to 1.");
  const terrain::FlatMap map = terrain::read_flat_map(given.src());
  if (map.body != body.kind)
    throw InputError("it is not on the {}, as the terrain is. Check the file.", body.name);
  const glm::dvec2 range = range_of(given, map);
  const auto ink_at = [&](double share) {
    return model::mapped_ink(static_cast<model::ColourMap>(given.colour_map()), share);
  };
  media::Image colours{map.values.size.x, map.values.size.y};
  colours.rgba.reserve(4 * map.values.cells.size());
  for (const float value : map.values.cells) {
    const media::Ink ink = ink_at((value - range.x) / (range.y - range.x));
    colours.rgba.insert(colours.rgba.end(), {ink[0], ink[1], ink[2],
                                             static_cast<uint8_t>(std::isnan(value) ? 0 : 255 * opacity)});
  }
  Drape drape{map.place_from_up, media::with_mipmaps(std::move(colours))};
  if (given.has_legend() && !given.legend()) return drape;
  constexpr media::Ink white{240, 240, 240};
  const std::string label = given.has_label() ? given.label() : map.description;
  media::Canvas legend(420, 76, {25, 25, 28});
  legend.text({20, 17}, label.empty() ? std::filesystem::path(given.src()).stem().string() : label, white,
              10);
  legend.colour_bar({20, 31}, {400, 48}, range.x, range.y, ink_at, white);
  drape.legend = legend.image();
  return drape;
}

}  // namespace draping
}  // namespace

std::shared_ptr<const Drape> load_drape(const command::Drape& given, const Body& body) {
  try {
    return std::make_shared<const Drape>(draping::drape_of(given, body));
  } catch (const InputError& error) {
    throw InputError("{}{}{}: {}", given.named_at(), given.named_at().empty() ? "" : ": ", given.src(),
                     error.what());
  }
}

}  // namespace earthrise::world
