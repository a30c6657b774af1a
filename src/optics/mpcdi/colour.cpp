#include "optics/mpcdi/colour.h"

namespace earthrise::optics::mpcdi {
namespace {
namespace colouring {

double gamma_in(const pugi::xml_node& node, std::string_view name, double usual) {
  const double gamma = number_of(node, name, usual);
  if (gamma < 0.1 || gamma > 5)
    throw InputError("<{}> has a gamma of {}, which is not from 0.1 to 5.", node.name(), gamma);
  return gamma;
}

BlendMap map_in(const pugi::xml_node& node, Archive& archive, double gamma) {
  const std::string name = text_of(node, "path");
  if (name.empty()) return {};
  const std::string bytes = archive.read(name);
  return decoding(quote(name), [&] { return decode_blend_map(bytes, gamma); });
}

/// Empty unless the step's type calls for one.
ColourTable table_for(const pugi::xml_node& step, const pugi::xml_node& file, Archive& archive) {
  constexpr size_t largest_table = size_t{96} << 20;
  const std::string type = to_lower(text_of(step, "type"));
  if (type.empty() || type == "none" || type == "gamma") return {};
  const std::string name = text_of(file, "path");
  if (!type.starts_with("lut") || name.empty())
    throw InputError("<{}> is of the type {}, for which its fileset has no table.", step.name(), quote(type));
  const std::string text = archive.read(name, largest_table);
  return decoding(quote(name), [&] { return read_colour_table(text); });
}

double gamma_of_step(const pugi::xml_node& step, double usual) {
  return to_lower(text_of(step, "type")) == "none" ? 1 : gamma_in(step, "gamma", usual);
}

}  // namespace colouring
}  // namespace

Blend read_blend(const pugi::xml_node& colour, const pugi::xml_node& files, Archive& archive,
                 const command::Calibration& settings) {
  using namespace colouring;
  const pugi::xml_node alpha = child(files, "alphamap");
  const pugi::xml_node beta = child(files, "betamap");
  const double embedded =
      settings.has_alpha_gamma() ? settings.alpha_gamma() : gamma_in(alpha, "gammaembedded", usual_gamma);
  // No projector is linear, though a map may be.
  const double usual = embedded == 1 ? usual_gamma : embedded;
  const auto gamma_for = [&](std::string_view step) {
    return settings.has_gamma() ? settings.gamma() : gamma_of_step(child(colour, step), usual);
  };
  Blend blend{
      .decode_gamma = gamma_for("decode"),
      .decode = table_for(child(colour, "decode"), child(files, "decodelut"), archive),
      .correct = table_for(child(colour, "correct"), child(files, "correctlut"), archive),
      .alpha = map_in(alpha, archive, embedded),
      .beta = map_in(beta, archive,
                     settings.has_beta_gamma() ? settings.beta_gamma() : gamma_in(beta, "gammaembedded", 1)),
      .encode_gamma = gamma_for("encode"),
      .encode = table_for(child(colour, "encode"), child(files, "encodelut"), archive)};
  if (const pugi::xml_node primaries = child(child(colour, "correct"), "primaries")) {
    int column = 0;
    for (const std::string_view name : {"redprimary", "greenprimary", "blueprimary"}) {
      const pugi::xml_node primary = child(primaries, name);
      blend.primaries[column++] = {number_of(primary, "red"), number_of(primary, "green"),
                                   number_of(primary, "blue")};
    }
  }
  return blend;
}

}  // namespace earthrise::optics::mpcdi
