#include "render/channels/pattern_pass.h"

#include "core/hash.h"
#include "render/texture.h"

namespace earthrise::render {
namespace {
namespace patterning {

using Kind = TestPattern::Kind;

const auto corner_shader = std::to_array<uint32_t>(
#include "screen.vert.spv"
);
const auto fragment_shader = std::to_array<uint32_t>(
#include "pattern.frag.spv"
);

/// The twin of the block in pattern.frag.
struct PatternConstants {
  glm::mat3x4 way_from_pixel;
  glm::vec4 label_from_pixel;
  glm::vec3 tint;
  float line_width;
  float bar;
  int32_t kind;
};

/// Linear.
glm::vec3 ground_of(const TestPattern& pattern, const std::string& name) {
  if (pattern.kind == Kind::white) return glm::vec3(1);
  if (pattern.kind == Kind::flash) return glm::vec3(pattern.is_lit ? 1 : 0);
  if (pattern.kind != Kind::names) return glm::vec3(0.01F);
  Digest digest;
  digest.add(name);
  const float hue = unit_of(mixed_bits(static_cast<uint32_t>(digest.value())));
  return 0.02F + 0.3F * glm::clamp(glm::abs(glm::fract(hue + glm::vec3(0, 2, 1) / 3.0F) * 6.0F - 3.0F) - 1.0F,
                                   0.0F, 1.0F);
}

std::string name_of(const optics::Tile& tile) {
  const std::string side = tile.side == 0 ? "" : tile.side < 0 ? "left eye" : "right eye";
  const std::string name = tile.channel ? tile.channel->name : "";
  return name + (name.empty() || side.empty() ? "" : "\n") + side;
}

}  // namespace patterning
}  // namespace

PatternPass::PatternPass(const gpu::Device& device, vk::Format format)
    : device_(device),
      pipeline_(device, {.vertex_shader = patterning::corner_shader,
                         .fragment_shader = patterning::fragment_shader,
                         .attachments = {format, false},
                         .uniforms = false,
                         .textures = 1,
                         .push_constant_bytes = sizeof(patterning::PatternConstants)}),
      sampler_(gpu::make_sampler(device, vk::SamplerAddressMode::eClampToEdge)) {}

const gpu::Image& PatternPass::label_of(gpu::Commands& commands, const std::string& text) {
  gpu::Image& label = labels_[text];
  if (label) return label;
  const media::Image letters = text.empty() ? media::Image() : typeface_.write(text).image;
  return label = upload_with_mipmaps(device_, commands,
                                     letters.rgba.empty() ? media::Image{1, 1, {0, 0, 0, 0}} : letters,
                                     Texels::colours);
}

void PatternPass::draw(gpu::Commands& commands, const gpu::Layer& picture, const optics::View& view,
                       const TestPattern& pattern, const optics::Tile& tile) {
  constexpr double bar_degrees_a_second = 30;
  const std::string name = pattern.kind == TestPattern::Kind::names ? patterning::name_of(tile) : "";
  const gpu::Image& label = label_of(commands, name);
  const glm::dvec2 size(view.width, view.height);
  glm::dvec2 letters(label.spec().size.width, label.spec().size.height);
  letters *= std::min(0.55 * size.x / letters.x, 0.25 * size.y / letters.y);
  const auto& [left, right, bottom, top] = view.frustum;
  const glm::dmat3 way_from_pixel =
      glm::mat3_cast(view.eye.parent_from_body) *
      glm::dmat3({0, (right - left) / size.x, 0}, {0, 0, (top - bottom) / size.y}, {1, left, -top});
  const patterning::PatternConstants constants{
      glm::dmat3x4(way_from_pixel),
      {1.0 / letters, 0.5 - 0.5 * size / letters},
      patterning::ground_of(pattern, name),
      static_cast<float>(1.5 * glm::degrees(optics::pixel_angle(view))),
      static_cast<float>(std::fmod(to_seconds(pattern.time) * bar_degrees_a_second, 360)),
      static_cast<int32_t>(pattern.kind)};
  commands.barrier(picture, gpu::Use::copy_from, gpu::Use::colour_target, gpu::Contents::discard);
  commands.begin_drawing({picture});
  commands.use(pipeline_, vk::CullModeFlagBits::eNone);
  commands.bind_textures(1, std::array{gpu::Texture{label.layer().view, *sampler_}});
  commands.push(constants);
  commands->draw(3, 1, 0, 0);
  commands->endRendering();
  commands.barrier(picture, gpu::Use::colour_target, gpu::Use::copy_from);
}

}  // namespace earthrise::render
