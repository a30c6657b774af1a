#include "render/scene_pipeline.h"

#include <algorithm>
namespace earthrise::render {
namespace {

gpu::Attachments attachments_for(const Stage& stage, Output output) {
  if (output == Output::survey) return survey_attachments;
  if (output == Output::depth) return {vk::Format::eUndefined};
  if (output == Output::table) return {table_format, false};
  if (output == Output::picture) return stage.attachments();
  return {stage.quality.film == Film::radiance ? stage.attachments().colour : picture_format, false};
}

}  // namespace

ScenePipeline::ScenePipeline(const Stage& stage, gpu::PipelineSpec spec, Features known, Output output)
    : stage_(stage),
      spec_(std::move(spec)),
      known_(output == Output::survey ? known : known | feature::any_weather) {
  constexpr int survey_shadow_taps = 64;
  const Quality& quality = stage.quality;
  const bool picture = output != Output::survey;
  spec_.attachments = attachments_for(stage, output);
  spec_.textures = std::max(spec_.textures, first_weather_binding + weather_bindings - 1);
  spec_.storage_buffers = first_own_storage + 1;
  spec_.push_constant_bytes = 128;
  spec_.prunes = stage.lean_shaders;
  const std::vector<int32_t> own = std::move(spec_.constants);
  spec_.constants = {0,
                     stage.has_air() ? quality.haze_steps : 0,
                     quality.air_per_pixel ? 1 : 0,
                     stage.is_linear() ? 1 : 0,
                     quality.detail_scales,
                     picture ? quality.shadow_taps : survey_shadow_taps,
                     stage.lean_shaders ? 1 : 0};
  spec_.constants.resize(first_own_constant);
  spec_.constants.insert(spec_.constants.end(), own.begin(), own.end());
  if (!stage.lean_shaders && picture) find_or_make(known_);
}

const gpu::Pipeline& ScenePipeline::variant(gpu::Commands& commands, Features wanted) {
  Variant& chosen = find_or_make(stage_.lean_shaders ? wanted & known_ : known_);
  chosen.last_used = stage_.device.last_ticket();
  commands.keep_alive(chosen.pipeline);
  return *chosen.pipeline;
}

ScenePipeline::Variant& ScenePipeline::find_or_make(Features features) {
  // Each takes some 8 MB, and a long flight would come upon hundreds.
  constexpr size_t most_kept = 20;
  if (const auto found = variants_.find(features); found != variants_.end()) return found->second;
  while (variants_.size() >= most_kept && drop_stalest()) continue;
  spec_.constants[0] = static_cast<int32_t>(features);
  return variants_[features] = {std::make_shared<const gpu::Pipeline>(stage_.device, spec_)};
}

/// Unless it is still in use, since then every frame would have to make it again.
bool ScenePipeline::drop_stalest() {
  constexpr gpu::Ticket lately = 16;
  const auto stalest =
      std::ranges::min_element(variants_, {}, [](const auto& entry) { return entry.second.last_used; });
  if (stalest->second.last_used + lately >= stage_.device.last_ticket()) return false;
  variants_.erase(stalest);
  return true;
}

void ScenePipeline::use(const PassContext& context, vk::CullModeFlags culling, Features more) {
  context.commands.use(variant(context.commands, context.features | more), culling);
  context.commands.bind_uniforms(context.uniforms);
  context.commands.bind_textures(1, context.textures);
  context.commands.bind_textures(first_weather_binding, context.weather_textures);
  context.commands.bind_storage(context.storage);
}

}  // namespace earthrise::render
