#include "trace/scene.h"

#include <embree3/rtcore.h>

#include <map>

#include "core/error.h"
#include "query/solids/triangles.h"
#include "trace/sampler.h"

namespace earthrise::trace {
namespace {
namespace casting {

/// Metres around a lamp within which its carrier casts no shadow.
constexpr float housing = 0.5F;
constexpr uint32_t terrain_label = 1;

using Tree = std::shared_ptr<RTCSceneTy>;
using Geometry = std::shared_ptr<RTCGeometryTy>;

struct Context {
  Context(const Pieces& all, const Ray& cast) : pieces(&all), ray(&cast) { rtcInitIntersectContext(&embree); }

  RTCIntersectContext embree{};
  const Pieces* pieces;
  const Ray* ray;
};

/// The answer does not depend on the order in which Embree comes upon spots.
bool stops(const Pieces& pieces, const Spot& spot, const Ray& ray, float distance) {
  const Piece& piece = pieces.all()[spot.piece];
  const Figure& figure = *piece.figure;
  if (ray.purpose != Purpose::picture && !figure.meets_light) return false;
  if (ray.purpose == Purpose::light) {
    if (figure.entity == ray.carrier && ray.length - distance < housing) return false;
  } else {
    const bool is_blended = figure.opacity < 1 || piece.material->opacity == model::Opacity::blended;
    if (!figure.is_seen || (is_blended && ray.purpose == Purpose::survey)) return false;
    if (!piece.material->two_sided && glm::dot(pieces.facet_at(spot).area, ray.direction) > 0) return false;
  }
  return !piece.is_clear() || unit_of(stirred(stirred(ray.luck, spot.piece), spot.triangle)) <
                                  pieces.surface_at(spot, ray.direction, 0).presence;
}

void sift(const RTCFilterFunctionNArguments* arguments) {
  const auto* context = reinterpret_cast<const Context*>(arguments->context);
  const unsigned count = arguments->N;
  for (unsigned i = 0; i < count; ++i) {
    if (arguments->valid[i] == 0) continue;
    const RTCHit hit = rtcGetHitFromHitN(arguments->hit, count, i);
    if (!stops(*context->pieces, {hit.instID[0], hit.primID, {hit.u, hit.v}}, *context->ray,
               RTCRayN_tfar(arguments->ray, count, i)))
      arguments->valid[i] = 0;
  }
}

RTCRay embree_ray(const Ray& ray) {
  return {.org_x = ray.origin.x,
          .org_y = ray.origin.y,
          .org_z = ray.origin.z,
          .dir_x = ray.direction.x,
          .dir_y = ray.direction.y,
          .dir_z = ray.direction.z,
          .tfar = ray.length,
          .mask = ~0U};
}

Tree new_tree(RTCDevice device) {
  Tree tree(rtcNewScene(device), rtcReleaseScene);
  rtcSetSceneFlags(tree.get(), RTC_SCENE_FLAG_ROBUST);
  return tree;
}

void attach(const Tree& tree, const Geometry& geometry, size_t number) {
  rtcCommitGeometry(geometry.get());
  rtcAttachGeometryByID(tree.get(), geometry.get(), static_cast<unsigned>(number));
}

Tree tree_of(RTCDevice device, const Piece& piece) {
  const model::Mesh& mesh = *piece.mesh;
  const Geometry geometry(rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry);
  rtcSetSharedGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                             mesh.vertices.data(), offsetof(model::Vertex, position), sizeof(model::Vertex),
                             mesh.vertices.size());
  rtcSetSharedGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh.indices.data(),
                             0, 3 * sizeof(uint32_t), mesh.indices.size() / 3);
  if (piece.figure != nullptr) {
    rtcSetGeometryIntersectFilterFunction(geometry.get(), sift);
    rtcSetGeometryOccludedFilterFunction(geometry.get(), sift);
  }
  Tree tree = new_tree(device);
  attach(tree, geometry, 0);
  rtcCommitScene(tree.get());
  return tree;
}

Geometry instance_of(RTCDevice device, const Tree& tree, const Piece& piece) {
  Geometry instance(rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE), rtcReleaseGeometry);
  rtcSetGeometryInstancedScene(instance.get(), tree.get());
  rtcSetGeometryTransform(instance.get(), 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &piece.offset_from_mesh);
  return instance;
}

Geometry grid_of(RTCDevice device, const Plot& plot) {
  static constexpr std::array<RTCGrid, 2> padded{{{0, plot_side, plot_side, plot_side}}};
  Geometry grid(rtcNewGeometry(device, RTC_GEOMETRY_TYPE_GRID), rtcReleaseGeometry);
  rtcSetSharedGeometryBuffer(grid.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, plot.vertices.data(),
                             0, sizeof(glm::vec3), plot.vertices.size() - 1);
  rtcSetSharedGeometryBuffer(grid.get(), RTC_BUFFER_TYPE_GRID, 0, RTC_FORMAT_GRID, padded.data(), 0,
                             sizeof(RTCGrid), 1);
  return grid;
}

}  // namespace casting
}  // namespace

Scene::Scene(const Subject& subject, const Crew& crew, Log& log)
    : land_(subject.ground != nullptr ? std::make_unique<const Land>(subject, crew, log) : nullptr),
      pieces_(subject, land_ ? land_->rocks() : std::vector<StandingRock>()),
      device_(query::make_device()),
      whole_(casting::new_tree(device_.get())) {
  RTCDevice device = device_.get();
  std::map<const model::Mesh*, casting::Tree> trees;
  size_t number = 0;
  for (const Piece& piece : pieces_.all()) {
    casting::Tree& tree = trees[piece.mesh];
    if (!tree) tree = casting::tree_of(device, piece);
    casting::attach(whole_, casting::instance_of(device, tree, piece), number++);
  }
  if (land_) {
    for (const Plot& plot : land_->plots()) casting::attach(whole_, casting::grid_of(device, plot), number++);
  }
  rtcCommitScene(whole_.get());
  if (const RTCError error = rtcGetDeviceError(device); error != RTC_ERROR_NONE)
    throw InputError("Embree cannot hold this scene (its error {}). Try a smaller picture.",
                     static_cast<int>(error));
}

std::optional<Hit> Scene::meet(const Ray& ray, float least_roughness) const {
  casting::Context context(pieces_, ray);
  RTCRayHit cast{casting::embree_ray(ray), {}};
  cast.hit.geomID = cast.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
  rtcIntersect1(whole_.get(), &context.embree, &cast);
  const RTCHit& hit = cast.hit;
  if (hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
  const float distance = cast.ray.tfar;
  if (hit.instID[0] == RTC_INVALID_GEOMETRY_ID) {
    const Surface surface =
        land_->surface_at(land_->plots()[hit.geomID - pieces_.all().size()], {hit.u, hit.v},
                          ray.origin + ray.direction * distance, {hit.Ng_x, hit.Ng_y, hit.Ng_z},
                          ray.direction, rounding * (glm::length(ray.origin) + distance));
    return Hit{distance, surface, casting::terrain_label, std::abs(glm::dot(surface.normal, ray.direction))};
  }
  const Spot spot{hit.instID[0], hit.primID, {hit.u, hit.v}};
  const Figure* figure = pieces_.all()[spot.piece].figure;
  return Hit{distance, pieces_.surface_at(spot, ray.direction, least_roughness),
             figure != nullptr ? figure->entity->label : casting::terrain_label,
             std::abs(glm::dot(glm::normalize(pieces_.facet_at(spot).area), ray.direction))};
}

bool Scene::is_blocked(const Ray& ray) const {
  casting::Context context(pieces_, ray);
  RTCRay cast = casting::embree_ray(ray);
  rtcOccluded1(whole_.get(), &context.embree, &cast);
  return cast.tfar < 0;
}

}  // namespace earthrise::trace
