#include "render/channels/preview_pass.h"

#include <algorithm>

#include "render/stage.h"
#include "render/target_images.h"

namespace earthrise::render {
namespace {
namespace previewing {

const auto mesh_shader = std::to_array<uint32_t>(
#include "preview.vert.spv"
);
const auto light_shader = std::to_array<uint32_t>(
#include "preview.frag.spv"
);
const auto corner_shader = std::to_array<uint32_t>(
#include "screen.vert.spv"
);
const auto encode_shader = std::to_array<uint32_t>(
#include "preview_encode.frag.spv"
);

constexpr vk::Format light_format = vk::Format::eR16G16B16A16Sfloat;

/// One across a panorama's seam is drawn on both sides, and one across a fisheye's antipode not at all.
void add_triangle(std::vector<glm::vec4>& vertices, std::array<glm::vec4, 3> corners,
                  const optics::Panorama& view) {
  using Kind = optics::Panorama::Kind;
  if (std::ranges::any_of(corners, [](const glm::vec4& it) { return std::isnan(it.x); })) return;
  const auto turn = static_cast<float>(360 / view.fov);
  const auto [low, high] = std::minmax({corners[0].x, corners[1].x, corners[2].x});
  const auto [top, bottom] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
  if (view.kind == Kind::fisheye && std::max<double>(high - low, (bottom - top) * view.shape) > turn / 8)
    return;
  if (view.kind == Kind::equirectangular && high - low > turn / 2) {
    for (glm::vec4& corner : corners) corner.x -= corner.x > 0.5F ? turn : 0;
    vertices.insert(vertices.end(), corners.begin(), corners.end());
    for (glm::vec4& corner : corners) corner.x += turn;
  }
  vertices.insert(vertices.end(), corners.begin(), corners.end());
}

/// Triangles, as preview.vert takes them.
std::vector<glm::vec4> mesh_of(const optics::Channel& channel, const optics::Panorama& view,
                               const glm::dvec3& eye) {
  const glm::ivec2 size = glm::clamp(channel.lattice.size, 41, 81);
  std::vector<glm::vec4> grid;
  std::vector<glm::vec4> vertices;
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const glm::dvec2 place = glm::dvec2(x, y) / glm::dvec2(size - 1);
      const glm::vec4 point = channel.lattice.at(place);
      const auto seen = optics::is_known(point)
                            ? view.place_of(glm::dvec3(point) - (channel.has_screen ? eye : glm::dvec3(0)))
                            : std::nullopt;
      grid.emplace_back(seen.value_or(glm::dvec2(NAN)), place);
      if (x == 0 || y == 0) continue;
      const glm::vec4* last = &grid.back();
      add_triangle(vertices, {last[-size.x - 1], last[-size.x], last[-1]}, view);
      add_triangle(vertices, {last[0], last[-size.x], last[-1]}, view);
    }
  }
  return vertices;
}

float gamma_of(const optics::Channel& channel) {
  return static_cast<float>(channel.blend ? channel.blend->encode_gamma : optics::usual_gamma);
}

}  // namespace previewing
}  // namespace

PreviewPass::PreviewPass(const gpu::Device& device)
    : device_(device),
      add_(device, {.vertex_shader = previewing::mesh_shader,
                    .fragment_shader = previewing::light_shader,
                    .attachments = {previewing::light_format, false},
                    .streams = {{sizeof(glm::vec4), {{vk::Format::eR32G32B32A32Sfloat}}}},
                    .uniforms = false,
                    .textures = 1,
                    .push_constant_bytes = sizeof(float),
                    .blend = gpu::Blend::add}),
      encode_(device, {.vertex_shader = previewing::corner_shader,
                       .fragment_shader = previewing::encode_shader,
                       .attachments = {picture_format, false},
                       .uniforms = false,
                       .textures = 1,
                       .push_constant_bytes = sizeof(float)}),
      sampler_(gpu::make_flat_sampler(device, vk::Filter::eNearest)) {}

void PreviewPass::draw(gpu::Commands& commands, const gpu::Layer& picture,
                       std::span<const Projected> projectors, const optics::Panorama& view,
                       const glm::dvec3& eye) {
  using gpu::Use;
  if (!light_ || light_->spec().size != picture.size) {
    light_ = std::make_shared<const gpu::Image>(
        device_, gpu::ImageSpec{picture.size, previewing::light_format,
                                vk::ImageUsageFlagBits::eColorAttachment | vk::ImageUsageFlagBits::eSampled});
  }
  commands.keep_alive(light_);
  for (const Projected& each : projectors) {
    commands.keep_alive(each.picture->images());
    commands.barrier(each.picture->images()->picture.layer(), Use::copy_from, Use::sampled);
  }
  commands.barrier(light_->layer(), Use::sampled, Use::colour_target, gpu::Contents::discard);
  commands.begin_drawing({light_->layer()});
  commands.use(add_, vk::CullModeFlagBits::eNone);
  for (const Projected& each : projectors) {
    const std::vector<glm::vec4> vertices = previewing::mesh_of(*each.channel, view, eye);
    if (vertices.empty()) continue;
    const gpu::Slice staged = commands.stage(gpu::bytes_of(vertices));
    commands.bind_textures(1,
                           std::array{gpu::Texture{each.picture->images()->picture.layer().view, *sampler_}});
    commands.push(previewing::gamma_of(*each.channel));
    commands->bindVertexBuffers(0, staged.buffer, staged.offset);
    commands->draw(static_cast<uint32_t>(vertices.size()), 1, 0, 0);
  }
  commands->endRendering();
  for (const Projected& each : projectors)
    commands.barrier(each.picture->images()->picture.layer(), Use::sampled, Use::copy_from);

  commands.barrier(light_->layer(), Use::colour_target, Use::sampled);
  commands.barrier(picture, Use::copy_from, Use::colour_target, gpu::Contents::discard);
  commands.begin_drawing({picture});
  commands.use(encode_, vk::CullModeFlagBits::eNone);
  commands.bind_textures(1, std::array{gpu::Texture{light_->layer().view, *sampler_}});
  commands.push(previewing::gamma_of(*projectors.front().channel));
  commands->draw(3, 1, 0, 0);
  commands->endRendering();
  commands.barrier(picture, Use::colour_target, Use::copy_from);
}

}  // namespace earthrise::render
