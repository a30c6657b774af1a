#include "render/channels/channel_pass.h"

#include "render/stage.h"
#include "render/texture.h"

namespace earthrise::render {
namespace {
namespace channelling {

const auto corner_shader = std::to_array<uint32_t>(
#include "screen.vert.spv"
);
const auto picture_shader = std::to_array<uint32_t>(
#include "channel.frag.spv"
);
const auto survey_shader = std::to_array<uint32_t>(
#include "channel_survey.frag.spv"
);

/// The twins of those in channel.glsl.
struct Table {
  glm::vec3 low;
  int32_t side;
  glm::vec3 scale;
  int32_t first;
};
struct TileUniforms {
  glm::mat4 pixel_from_point;
  glm::vec2 corner;
  glm::vec2 per_pixel;
  float margin;
  float gain;
  float decode_gamma;
  float encode_gamma;
  glm::vec4 is_grey;
  glm::mat4 primaries;
  std::array<Table, 3> tables;
};

std::array<const optics::ColourTable*, 3> tables_of(const optics::Blend& blend) {
  return {&blend.decode, &blend.correct, &blend.encode};
}

TileUniforms uniforms_of(const TileSources& each) {
  TileUniforms uniforms{.corner = each.tile.corner,
                        .per_pixel = 1.0F / glm::vec2(each.tile.size),
                        // Where the faces of a cube overlap, the later one gives way before its edge.
                        .margin = each.sources.size() > 1 ? 1.0F : 0.0F};
  const optics::Blend* blend = each.tile.channel->blend.get();
  if (blend == nullptr) return uniforms;
  uniforms.decode_gamma = static_cast<float>(blend->decode_gamma);
  uniforms.encode_gamma = static_cast<float>(blend->encode_gamma);
  uniforms.is_grey = {blend->alpha.components == 1, blend->beta.components == 1, 0, 0};
  uniforms.primaries = blend->primaries;
  int first = 0;
  for (size_t n = 0; n < uniforms.tables.size(); ++n) {
    const optics::ColourTable& table = *tables_of(*blend)[n];
    uniforms.tables[n] = {table.low, table.side, 1.0F / (table.high - table.low),
                          table.is_cube ? -1 - first : first};
    first += static_cast<int>(table.entries.size());
  }
  return uniforms;
}

std::shared_ptr<const gpu::Image> upload_map(const gpu::Device& device, gpu::Commands& commands,
                                             const optics::BlendMap& map) {
  const auto image = std::make_shared<const gpu::Image>(
      device,
      texture_spec(map.size, map.components == 1 ? vk::Format::eR16Sfloat : vk::Format::eR16G16B16A16Sfloat,
                   1));
  commands.upload(commands.stage(gpu::bytes_of(map.halves)), image->layer(),
                  sizeof(uint16_t) * map.components);
  return image;
}

}  // namespace channelling
}  // namespace

ChannelPass::ChannelPass(const gpu::Device& device, gpu::Commands& setup, vk::Format format)
    : device_(device),
      format_(format),
      nearest_(gpu::make_flat_sampler(device, vk::Filter::eNearest)),
      linear_(gpu::make_flat_sampler(device, vk::Filter::eLinear)),
      blank_(channelling::upload_map(device, setup, {{1, 1}, 1, {optics::half_one}})) {}

ChannelPass::Maps ChannelPass::upload(gpu::Commands& commands, const optics::Blend& blend) const {
  constexpr int width = 2048;
  Maps maps{blank_, blank_, blank_};
  if (!blend.alpha.halves.empty()) maps.alpha = channelling::upload_map(device_, commands, blend.alpha);
  if (!blend.beta.halves.empty()) maps.beta = channelling::upload_map(device_, commands, blend.beta);
  std::vector<glm::vec4> entries;
  for (const optics::ColourTable* table : channelling::tables_of(blend))
    entries.insert(entries.end(), table->entries.begin(), table->entries.end());
  if (entries.empty()) return maps;
  const int rows = static_cast<int>(entries.size()) / width + 1;
  entries.resize(size_t{width} * rows);
  maps.tables = std::make_shared<const gpu::Image>(upload_table(device_, commands, {width, rows}, entries));
  return maps;
}

std::array<gpu::Texture, 4> ChannelPass::textures_of(gpu::Commands& commands,
                                                     const optics::SharedChannel& channel) {
  const auto is_dropped = [](const auto& each) { return each.first.expired(); };
  std::erase_if(lattices_, is_dropped);
  std::erase_if(maps_, is_dropped);
  Stored& lattice = lattices_[channel];
  if (!lattice)
    lattice = std::make_shared<const gpu::Image>(
        upload_table(device_, commands, channel->lattice.size, channel->lattice.points));
  if (channel->blend && !maps_.contains(channel->blend))
    maps_[channel->blend] = upload(commands, *channel->blend);
  const Maps maps = channel->blend ? maps_[channel->blend] : Maps{blank_, blank_, blank_};
  const auto texture = [&](const Stored& image, const vk::UniqueSampler& sampler) {
    commands.keep_alive(image);
    return gpu::Texture{image->layer().view, *sampler};
  };
  return {texture(lattice, nearest_), texture(maps.alpha, linear_), texture(maps.beta, linear_),
          texture(maps.tables, nearest_)};
}

const gpu::Pipeline& ChannelPass::pipeline_for(const std::vector<int32_t>& constants) {
  using Words = std::span<const uint32_t>;
  const gpu::PipelineSpec spec{
      .vertex_shader = channelling::corner_shader,
      .fragment_shader =
          constants.empty() ? Words(channelling::survey_shader) : Words(channelling::picture_shader),
      .attachments = {constants.empty() ? survey_attachments.colour : format_, false},
      .textures = 5,
      .constants = constants};
  return pipelines_.try_emplace(constants, device_, spec).first->second;
}

void ChannelPass::draw(gpu::Commands& commands, const Target::Images& whole, const TileSources& tile,
                       bool with_survey) {
  using gpu::Use;
  const std::array<gpu::Texture, 4> textures = textures_of(commands, tile.tile.channel);
  channelling::TileUniforms uniforms = channelling::uniforms_of(tile);
  const auto draw_into = [&](gpu::Image Target::Images::* image, const gpu::Pipeline& pipeline) {
    const gpu::Layer to = (whole.*image).layer();
    for (const Target* source : tile.pictures)
      commands.barrier(((*source->images()).*image).layer(), Use::copy_from, Use::sampled);
    commands.barrier(to, Use::copy_from, Use::colour_target);
    commands.begin_drawing({.colour = to, .contents = gpu::Contents::keep});
    const glm::uvec2 size = tile.tile.size;
    commands->setScissor(0, vk::Rect2D{{tile.tile.corner.x, tile.tile.corner.y}, {size.x, size.y}});
    commands.use(pipeline, vk::CullModeFlagBits::eNone);
    commands.bind_textures(2, textures);
    for (size_t n = 0; n < tile.sources.size(); ++n) {
      const Target::Images& source = *tile.pictures[n]->images();
      uniforms.pixel_from_point = glm::dmat4(tile.sources[n].pixel_from_point);
      uniforms.gain = static_cast<float>(whole.exposure / source.exposure);
      commands.bind_uniforms(commands.stage(std::as_bytes(std::span(&uniforms, 1))));
      commands.bind_textures(1, std::array{gpu::Texture{(source.*image).layer().view, *nearest_}});
      commands->draw(3, 1, 0, 0);
    }
    commands->endRendering();
    commands.barrier(to, Use::colour_target, Use::copy_from);
    for (const Target* source : tile.pictures)
      commands.barrier(((*source->images()).*image).layer(), Use::sampled, Use::copy_from);
  };
  const optics::Blend* blend = tile.tile.channel->blend.get();
  draw_into(&Target::Images::picture,
            pipeline_for({format_ == picture_format, tile.is_oversampled, blend != nullptr,
                          blend != nullptr && !blend->beta.halves.empty(),
                          blend != nullptr && blend->has_tables()}));
  if (with_survey) draw_into(&Target::Images::survey, pipeline_for({}));
}

}  // namespace earthrise::render
