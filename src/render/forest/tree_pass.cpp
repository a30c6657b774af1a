#include "render/forest/tree_pass.h"

#include <algorithm>
#include <numbers>

#include "core/hash.h"
#include "render/quads.h"
#include "render/terrain/tile_draw.h"
#include "render/terrain/tile_store.h"
#include "render/texture.h"

namespace earthrise::render {
namespace {
namespace felling {

const auto vertex_shader = std::to_array<uint32_t>(
#include "tree.vert.spv"
);
const auto fragment_shader = std::to_array<uint32_t>(
#include "tree.frag.spv"
);
const auto survey_vertex_shader = std::to_array<uint32_t>(
#include "tree_survey.vert.spv"
);
const auto survey_shader = std::to_array<uint32_t>(
#include "tree_survey.frag.spv"
);

/// Metres: the height by which trees are thinned, whatever their own.
constexpr float usual_height = 20;
/// None is drawn beyond so many times the range within which all are.
constexpr float furthest = 10;
constexpr float pixels_for_boughs = 260;
/// The green of their albedo, which at a forest's edge would be the meadow's.
constexpr float palest = 0.056F;

/// The twin of the block in card.glsl.
struct Card {
  glm::vec3 centre;
  float cell;
  glm::vec3 upright;
  /// Negative for a mirror image.
  float half_width;
  glm::vec3 albedo;
  float openness;
  glm::vec3 outward;
  uint32_t place;
};

/// Turns one tile's trees into cards, for one view.
class Dealer {
 public:
  Dealer(const std::vector<TreeShape>& shapes, const optics::View& view, const Quality& quality,
         const terrain::TileShape& tile)
      : shapes_(shapes),
        origin_(tile.origin - view.eye.position),
        axes_(tile.axes),
        pixel_angle_(static_cast<float>(optics::pixel_angle(view))),
        full_range_(usual_height / (pixel_angle_ * static_cast<float>(quality.tree_pixels))) {
    std::ranges::copy(optics::side_normals(view), sides_.begin());
  }

  /// The highest rank that is drawn at a range.
  [[nodiscard]] float rank_at(float range) const {
    const float share = full_range_ / range;
    return 1.3F * share * share * glm::smoothstep(1.0F, 2.0F, furthest * share);
  }

  void deal(const terrain::TileTree& tree, std::vector<Card>& cards) const {
    const glm::vec3 middle = origin_ + tree.position + axes_[2] * (0.47F * tree.height);
    const float range = glm::length(middle);
    const auto is_beside = [&](const glm::vec3& inward) { return glm::dot(middle, inward) < -tree.height; };
    if (tree.rank >= rank_at(range) || std::ranges::any_of(sides_, is_beside)) return;

    // Each grows out of the ground as the eye nears, and those that stand for many are wider.
    const float height = tree.height * std::min(4.3F * (1 - tree.rank / rank_at(range)), 1.0F);
    const float girth = std::clamp(std::sqrt(range / full_range_), 1.0F, 1.7F);
    const uint32_t bits = mixed_bits(tree.look.a + static_cast<uint32_t>(1e3F * tree.height));
    const int kind = (tree.look.a >> 7) * 2 + (tree.look.a & 1);
    const glm::vec3 root = glm::vec3(tree.look) / 255.0F;
    const float autumn = unit_of(bits) - 0.5F;
    const glm::vec3 tint = kind < 2 ? 1.0F + glm::vec3(0.6F, 0.4F, 0.1F) * autumn
                                    : glm::vec3(0.8F, 0.88F, 0.95F) * (1 + 0.4F * autumn);

    Card card{.centre = middle - axes_[2] * (0.47F * (tree.height - height)),
              .albedo = root * root * tint * std::min(palest / (root.g * root.g + 1e-4F), 1.0F),
              .openness = 1,
              .place = glm::packUnorm2x16(tree.place)};
    if (height > pixels_for_boughs * pixel_angle_ * range)
      return deal_boughs(shapes_[kind], card, height, bits, cards);

    const float sine = std::clamp(-glm::dot(middle, axes_[2]) / range, 0.0F, 1.0F);
    const float view = std::asin(sine) * (2 * (tree_views - 1) / std::numbers::pi_v<float>)+0.3F +
                       0.4F * unit_of(mixed_bits(bits));
    card.cell = std::floor(view) * tree_kinds + static_cast<float>(kind);
    card.half_width = shapes_[kind].radius * height * girth * ((bits & 1) != 0 ? 1.0F : -1.0F);
    card.upright =
        upright_at(middle) * (shapes_[kind].half_height(sine) * height * glm::mix(1.0F, girth, sine * sine));
    cards.push_back(card);
  }

 private:
  /// Square to the way from the eye.
  [[nodiscard]] glm::vec3 upright_at(const glm::vec3& offset) const {
    return glm::normalize(glm::cross(glm::cross(offset, axes_[2]), offset) + 1e-6F * axes_[0]);
  }

  void deal_boughs(const TreeShape& shape, const Card& whole, float height, uint32_t bits,
                   std::vector<Card>& cards) const {
    const float angle = 6.28F * unit_of(mixed_bits(bits));
    const glm::vec3 x = axes_[0] * std::cos(angle) + axes_[1] * std::sin(angle);
    const glm::mat3 axes(x, glm::cross(axes_[2], x), axes_[2]);
    for (const Bough& bough : shape.boughs) {
      Card& card = cards.emplace_back(whole);
      card.centre += axes * (bough.centre - glm::vec3(0, 0, 0.5F)) * height;
      card.cell = shape.is_conifer ? needled_cell : leafy_cell;
      card.half_width = 1.15F * bough.radius * height * (bough.outward.x > 0 ? 1.0F : -1.0F);
      card.upright = upright_at(card.centre) * std::abs(card.half_width);
      card.openness = bough.openness;
      card.outward = axes * bough.outward;
    }
    cards.push_back({whole.centre - axes_[2] * (0.1F * height), trunk_cell, axes_[2] * (0.42F * height),
                     0.02F * height, glm::vec3(0.05F, 0.046F, 0.036F), 0.4F, glm::vec3(0), whole.place});
  }

  const std::vector<TreeShape>& shapes_;
  glm::vec3 origin_;
  glm::mat3 axes_;
  float pixel_angle_;
  /// Within which all are drawn.
  float full_range_;
  std::array<glm::vec3, 4> sides_{};
};

}  // namespace felling
}  // namespace

TreePass::TreePass(const Stage& stage, gpu::Commands& setup)
    : stage_(stage),
      picture_(stage,
               {.vertex_shader = felling::vertex_shader,
                .fragment_shader = felling::fragment_shader,
                .constants = {stage.quality.samples}},
               feature::fill_light),
      survey_(stage,
              {.vertex_shader = felling::survey_vertex_shader, .fragment_shader = felling::survey_shader}, 0,
              Output::survey),
      shapes_(tree_shapes()),
      atlas_(upload_with_mipmaps(stage.device, setup, tree_atlas(shapes_), Texels::data)) {}

size_t TreePass::draw(const PassContext& context, const InView& in_view, vk::Sampler clamping) {
  if (in_view.groves.empty()) return 0;
  gpu::Commands& commands = context.commands;
  (context.output == Output::picture ? picture_ : survey_).use(context, vk::CullModeFlagBits::eNone);
  commands.bind_textures(first_own_binding, std::array{gpu::Texture{atlas_.layer().view, clamping}});

  size_t triangles = 0;
  std::vector<felling::Card> cards;
  for (const TileInView& grove : in_view.groves) {
    const terrain::TileShape& shape = grove.chosen.tile->shape;
    const felling::Dealer dealer(shapes_, context.outlook.view, stage_.quality, shape);
    const glm::dvec3 eye = (context.outlook.view.eye.position - shape.origin) * shape.axes;
    const float highest = dealer.rank_at(
        static_cast<float>(std::max(glm::distance(eye, glm::clamp(eye, shape.low, shape.high)), 1.0)));
    cards.clear();
    for (const terrain::TileTree& tree : stored(*grove.chosen.tile).trees) {
      if (tree.rank >= highest) break;
      dealer.deal(tree, cards);
    }
    if (cards.empty()) continue;

    std::ranges::stable_sort(cards, {},
                             [](const felling::Card& card) { return glm::dot(card.centre, card.centre); });
    bind_tile(commands, grove, clamping, false);
    commands.push(constants_for(stage_, context, grove, false));
    draw_quads<felling::Card>(commands, cards);
    triangles += 2 * cards.size();
  }
  return triangles;
}

}  // namespace earthrise::render
