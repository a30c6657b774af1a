#include "render/models/draw_list.h"

#include <algorithm>

namespace earthrise::render {
namespace {

/// The most that every device can bind. Figures beyond it are drawn at rest.
constexpr size_t most_joints_in_list = (size_t{1} << 27) / sizeof(glm::mat3x4);

glm::uvec3 packed(const Look& look) {
  return {glm::packHalf2x16({look.colour.r, look.colour.g}), glm::packHalf2x16({look.colour.b, look.opacity}),
          glm::packHalf2x16({look.gloss, look.replaces_colour ? 1 : 0})};
}

}  // namespace

std::vector<gpu::VertexStream> model_streams(bool with_normals, bool with_baked_light) {
  using enum vk::Format;
  using Instance = DrawList::Instance;
  using model::Influence;
  using model::Vertex;
  gpu::VertexStream vertices{sizeof(Vertex),
                             {{eR32G32B32Sfloat, offsetof(Vertex, position)},
                              {eR32G32Sfloat, offsetof(Vertex, uv)},
                              {eR32G32B32A32Sfloat, offsetof(Vertex, colour)}}};
  if (with_normals) vertices.attributes.push_back({eR32G32B32Sfloat, offsetof(Vertex, normal)});
  std::vector<gpu::VertexStream> streams{{sizeof(Instance),
                                          {{eR32G32B32A32Sfloat, 0},
                                           {eR32G32B32A32Sfloat, sizeof(glm::vec4)},
                                           {eR32G32B32A32Sfloat, 2 * sizeof(glm::vec4)},
                                           {eR32G32B32A32Uint, offsetof(Instance, clearance)},
                                           {eR32G32B32A32Uint, offsetof(Instance, look)}},
                                          true},
                                         {sizeof(Influence),
                                          {{eR16G16B16A16Uint, offsetof(Influence, joints)},
                                           {eR32G32B32A32Sfloat, offsetof(Influence, weights)}}},
                                         vertices};
  if (with_baked_light) {
    streams.push_back({sizeof(model::BakedLight),
                       {{eR32G32B32A32Uint, offsetof(model::BakedLight, front)},
                        {eR32G32B32A32Uint, offsetof(model::BakedLight, back)}}});
  }
  return streams;
}

void DrawList::begin(const Figure& figure, uint32_t label, glm::vec2 clearance) {
  static const glm::uvec3 no_look = packed({});
  figure_ = &figure;
  instances_.push_back(
      {figure.offset_from_model, clearance, label, 0, figure.look ? packed(*figure.look) : no_look});
}

Features DrawList::add_bounced_light() {
  const BouncedLight* light = figure_->bounced;
  const size_t probes = light != nullptr && light->ground != nullptr ? light->ground->probes.size() : 0;
  if (light == nullptr || joints_.size() + 2 + probes > most_joints_in_list) return 0;
  instances_.back().first_of_bounced = joints_.size();
  joints_.emplace_back(glm::vec4(light->lit_share, light->ground_share, light->is_baked ? 1 : 0, 0),
                       glm::vec4(0), glm::vec4(0));
  if (probes > 0) {
    glm::mat3x4& grid_from_offset = joints_.emplace_back(light->ground->grid_from_offset);
    const glm::vec3 origin = glm::vec4(0, 0, 0, 1) * figure_->offset_from_model;
    for (int i = 0; i < 3; ++i) grid_from_offset[i].w -= glm::dot(glm::vec3(grid_from_offset[i]), origin);
    joints_.insert(joints_.end(), light->ground->probes.begin(), light->ground->probes.end());
  }
  return (light->lit != nullptr ? feature::baked_light : 0) | (probes > 0 ? feature::ground_light : 0);
}

void DrawList::add(const Figure::Piece& piece, Kind kind) {
  const std::vector<glm::mat3x4>& joints = figure_->joints;
  if (piece.batch->is_jointed && !joints.empty()) {
    kind.features |= feature::joints | (piece.batch->is_skinned ? feature::skins : 0);
    uint32_t& first_joint = instances_.back().first_joint;
    if (first_joint == 0 && joints_.size() + joints.size() <= most_joints_in_list) {
      first_joint = joints_.size();
      joints_.insert(joints_.end(), joints.begin(), joints.end());
    }
  }
  if (figure_->look) kind.features |= feature::looks;
  kind.model = figure_->model->serial;
  kind.batch = piece.batch;
  kind.detail = piece.detail;
  entries_.push_back({kind, figure_->model, static_cast<uint32_t>(instances_.size() - 1)});
}

size_t DrawList::draw(gpu::Commands& commands, const std::function<void(const Kind&)>& use,
                      const std::function<void(const Kind&, const StoredMaterial&)>& dress) {
  if (entries_.empty()) return 0;
  std::ranges::stable_sort(entries_, {}, &Entry::kind);
  std::vector<Instance> sorted(entries_.size());
  std::ranges::transform(entries_, sorted.begin(),
                         [&](const Entry& entry) { return instances_[entry.instance]; });
  const gpu::Slice instances = commands.stage(gpu::bytes_of(sorted));
  const gpu::Slice joints = commands.stage(gpu::bytes_of(joints_));
  commands->bindVertexBuffers(0, instances.buffer, instances.offset);

  size_t triangles = 0;
  const Entry* last = nullptr;
  for (auto first = entries_.begin(); first != entries_.end();) {
    const Kind& kind = first->kind;
    const auto end =
        std::find_if(first, entries_.end(), [&](const Entry& entry) { return entry.kind != kind; });
    if (last == nullptr || last->kind.features != kind.features || last->kind.custom != kind.custom) {
      use(kind);
      commands.bind_storage({&joints, 1}, first_own_storage);
    }
    if (last == nullptr || last->model != first->model) first->model->bind(commands);
    dress(kind, first->model->materials[kind.batch->material]);
    const model::Detail& detail = kind.batch->details[kind.detail];
    triangles += commands.draw_triangles(detail.first_index, detail.index_count, first - entries_.begin(),
                                         end - first);
    last = &*first;
    first = end;
  }
  return triangles;
}

}  // namespace earthrise::render
