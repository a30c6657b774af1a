#include "render/models/model_pass.h"

#include <algorithm>
#include <climits>

#include "render/lights/lamps.h"
#include "render/models/draw_list.h"
#include "render/shading/reflection_table.h"

namespace earthrise::render {
namespace {

const auto model_vertex_shader = std::to_array<uint32_t>(
#include "model.vert.spv"
);
const auto model_fragment_shader = std::to_array<uint32_t>(
#include "model.frag.spv"
);
const auto custom_vertex_shader = std::to_array<uint32_t>(
#include "custom.vert.spv"
);
const auto model_survey_vertex_shader = std::to_array<uint32_t>(
#include "model_survey.vert.spv"
);
const auto model_survey_fragment_shader = std::to_array<uint32_t>(
#include "model_survey.frag.spv"
);

/// The twin of the block in mesh.glsl.
struct MeshConstants {
  glm::vec3 emissive;
  float cutoff;
  glm::vec3 specular;
  float bumpiness;
  float metallic;
  float roughness;
  model::Shading shading;
  uint32_t shadow_windows;
  Style style;
  uint32_t is_back;
  float time = 0;
  alignas(16) std::array<float, world::most_material_values> values{};
};

/// Of a custom material's textures, as in custom.glsl. They take what the usual maps and the table of air
/// would, since a pipeline may have only 32 bindings.
constexpr std::array<uint32_t, world::most_material_textures> custom_bindings{8,  9,  10, 11, 12, 13, 14, 18,
                                                                              19, 25, 26, 27, 28, 29, 30, 31};

constexpr Features posing_features = feature::joints | feature::skins | feature::looks;
constexpr Features model_features = feature::fill_light | feature::entity_shadows | feature::material_maps |
                                    feature::sky_box | feature::lamps | feature::paint_map |
                                    feature::own_air | feature::studio | feature::baked_light |
                                    feature::ground_light | posing_features;
/// Pixels. The clear parts of smaller entities are drawn together, and not from far to near.
constexpr float least_sorted = 24;

gpu::PipelineSpec lit_meshes(bool blended) {
  return {.vertex_shader = model_vertex_shader,
          .fragment_shader = model_fragment_shader,
          .streams = model_streams(true, true),
          .writes_depth = !blended,
          .blend = blended ? gpu::Blend::over_premultiplied : gpu::Blend::replace,
          .has_layers = true};
}

float cutoff_of(const model::Material& material) {
  if (material.opacity == model::Opacity::cutout) return material.cutoff;
  if (material.opacity == model::Opacity::opaque) return -1;
  return material.is_glass ? -3 : -2;
}

/// The last two may be null.
bool is_blended(const model::Material& material, const LiveTexture* picture, const CustomMaterial* custom) {
  if (custom != nullptr) return custom->words->blended();
  return picture != nullptr ? picture->is_clear : material.opacity == model::Opacity::blended;
}

vk::CullModeFlags culling_of(const DrawList::Kind& kind, const model::Material& material) {
  using enum vk::CullModeFlagBits;
  if (kind.sides != DrawList::Sides::as_material)
    return kind.sides == DrawList::Sides::backs ? eFront : eBack;
  return material.two_sided && kind.detail == 0 ? eNone : eBack;
}

/// Of a large model, such as an airport, most may be out of sight.
bool may_be_seen(const model::Batch& batch, const Figure& figure, std::span<const glm::dvec3> sides) {
  if (batch.is_jointed && !figure.joints.empty()) return true;
  const glm::dvec3 offset = glm::vec4(batch.centre, 1) * figure.offset_from_model;
  return std::ranges::all_of(sides, [&](const glm::dvec3& inward) {
    return glm::dot(offset, inward) >= -batch.radius * figure.stretch;
  });
}

DrawList list_of(const PassContext& context, Figures& figures, std::span<const EntityInView> entities,
                 const EntityAir& air, Wardrobe& wardrobe, bool blended) {
  const optics::View& view = context.outlook.view;
  const std::array<glm::dvec3, 4> sides = optics::side_normals(view);
  DrawList list;
  for (size_t n = 0; n < entities.size(); ++n) {
    const auto& [entity, distance, clearance, order] = entities[n];
    const Figure& figure = figures.of(*entity);
    const int further = static_cast<int>(entities.size() - 1 - n);
    const bool is_picture = context.output == Output::picture;
    if (figure.pieces.empty() || (is_picture ? figure.speck.has_value() : entity->label == unlabelled))
      continue;
    const bool is_clear = figure.look && figure.look->is_clear();
    if (is_clear && (!blended || figure.look->opacity == 0)) continue;
    const Box box = box_of(*entity, view);
    const uint32_t windows = windows_over(context.shadow_windows, box.middle, glm::dmat3(entity->radius));
    CustomMaterial* custom = wardrobe.material_of(*entity);
    const uint32_t place_in_air = custom != nullptr ? 0 : air.place_of(entities, n);
    const Features lighting = (context.lamps != nullptr ? context.lamps->features_for(box) : 0) |
                              (windows != 0 ? feature::entity_shadows : 0) |
                              (place_in_air == 0 ? feature::own_air : 0);
    list.begin(figure, is_picture ? place_in_air : entity->label, clearance);
    const Features bounced = is_picture ? list.add_bounced_light() : 0;
    for (const Figure::Piece& piece : figure.pieces) {
      const StoredMaterial& stored = figure.model->materials[piece.batch->material];
      const LiveTexture* picture =
          custom != nullptr ? nullptr : wardrobe.picture_on(*entity, stored.material);
      if ((is_clear || is_blended(stored.material, picture, custom)) != blended ||
          !may_be_seen(*piece.batch, figure, sides))
        continue;
      const model::Shading shading = entity->shading.value_or(
          picture != nullptr && picture->is_screen ? model::Shading::unlit : stored.material.shading);
      const bool elaborate = stored.has_maps || shading == model::Shading::unlit;
      const bool is_mapped = stored.material.texture || stored.material.opacity == model::Opacity::cutout;
      // What is painted on a surface lies behind all else that is clear.
      const int layer = stored.material.layer;
      const int rank = layer > 0 ? INT_MIN + layer : (figure.pixels > least_sorted ? further : -1);
      DrawList::Kind kind{.rank = blended ? rank : 0,
                          .features = lighting | bounced | (elaborate ? feature::material_maps : 0) |
                                      (is_mapped ? feature::paint_map : 0),
                          .shading = shading,
                          .shadow_windows = windows,
                          .style = figure.look ? figure.look->style : Style::plain};
      if (is_picture) kind.custom = custom;
      if (is_picture && picture != nullptr) {
        kind.picture = picture;
        kind.style = Style::picture;
        kind.features |= feature::paint_map | feature::looks;
      }
      if ((bounced & feature::baked_light) != 0 && stored.material.two_sided && piece.detail == 0) {
        kind.sides = DrawList::Sides::backs;
        list.add(piece, kind);
        kind.sides = DrawList::Sides::fronts;
      }
      list.add(piece, kind);
    }
  }
  return list;
}

}  // namespace

ModelPass::ModelPass(const Stage& stage, gpu::Commands& setup, Log& log)
    : stage_(stage),
      wardrobe_(stage.device, setup, log),
      opaque_(stage, lit_meshes(false), model_features),
      blended_(stage, lit_meshes(true), model_features),
      survey_(stage,
              {.vertex_shader = model_survey_vertex_shader,
               .fragment_shader = model_survey_fragment_shader,
               .streams = model_streams(true),
               .has_layers = true},
              feature::entity_shadows | posing_features, Output::survey),
      air_(stage, setup),
      reflection_table_(upload_reflection_table(stage.device, setup)),
      table_sampler_(gpu::make_flat_sampler(stage.device, vk::Filter::eLinear)) {}

size_t ModelPass::draw_opaque(const PassContext& context, Figures& figures,
                              std::span<const EntityInView> entities) {
  return draw(context, figures, entities, context.output == Output::picture ? opaque_ : survey_);
}

size_t ModelPass::draw_blended(const PassContext& context, Figures& figures,
                               std::span<const EntityInView> entities) {
  return draw(context, figures, entities, blended_);
}

size_t ModelPass::draw(const PassContext& context, Figures& figures, std::span<const EntityInView> entities,
                       ScenePipeline& pipeline) {
  gpu::Commands& commands = context.commands;
  const gpu::Texture table{reflection_table_.layer().view, *table_sampler_};
  const gpu::Texture air = air_.texture();
  const bool blended = &pipeline == &blended_;
  const auto use = [&](const DrawList::Kind& kind) {
    if (kind.custom != nullptr) {
      use_custom(context, *kind.custom, kind.features, blended);
    } else {
      pipeline.use(context, vk::CullModeFlagBits::eBack, kind.features);
      commands.bind_textures(first_own_binding + 6, {&air, 1});
    }
    commands.bind_textures(first_own_binding, {&table, 1});
  };
  const auto dress = [&](const DrawList::Kind& kind, const StoredMaterial& stored) {
    const model::Material& material = stored.material;
    if (kind.custom == nullptr) commands.bind_textures(first_own_binding + 1, stored.textures);
    if (kind.picture != nullptr)
      commands.bind_textures(first_own_binding + 1, std::array{wardrobe_.texture_of(*kind.picture, false)});
    MeshConstants constants{material.emissive, cutoff_of(material),
                            material.specular, material.bumpiness,
                            material.metallic, material.roughness,
                            kind.shading,      kind.shadow_windows,
                            kind.style,        kind.sides == DrawList::Sides::backs ? 1U : 0U};
    if (kind.custom != nullptr || kind.picture != nullptr) constants.cutoff = blended ? -2 : -1;
    if (kind.custom != nullptr) {
      constants.time = static_cast<float>(std::fmod(to_seconds(context.outlook.now), 3600));
      std::ranges::copy(kind.custom->words->values(), constants.values.begin());
    }
    commands.push(constants);
    commands->setCullMode(culling_of(kind, material));
    commands.lift(material.layer);
  };
  return list_of(context, figures, entities, air_, wardrobe_, blended).draw(commands, use, dress);
}

void ModelPass::use_custom(const PassContext& context, CustomMaterial& custom, Features features,
                           bool blended) {
  std::optional<ScenePipeline>& pipeline = custom.shader->pipelines.at(blended ? 1 : 0);
  if (!pipeline) {
    gpu::PipelineSpec spec = lit_meshes(blended);
    spec.vertex_shader = custom_vertex_shader;
    spec.fragment_shader = custom.shader->code;
    spec.textures = gpu::first_storage_binding - 1;
    spec.late_textures = 7;
    pipeline.emplace(stage_, spec, model_features & ~(feature::material_maps | feature::paint_map));
  }
  context.commands.keep_alive(custom.shader);
  pipeline->use(context, vk::CullModeFlagBits::eBack, features);
  std::vector<std::string> names = world::names_in(custom.words->textures());
  names.resize(custom_bindings.size());
  for (size_t n = 0; n < names.size(); ++n)
    context.commands.bind_textures(custom_bindings.at(n),
                                   std::array{wardrobe_.texture_of(wardrobe_.picture_named(names[n]), true)});
}

}  // namespace earthrise::render
