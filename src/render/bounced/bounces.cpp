#include "render/bounced/bounces.h"

#include "render/lights/beams.h"

namespace earthrise::render {

Bounces::Bounces(const Quality& quality, std::shared_ptr<const terrain::Ground> ground,
                 const std::filesystem::path& cache, bool live, Log& log)
    : sources_(beam_count(quality)),
      ground_(std::move(ground)),
      relief_(*ground_, terrain::Filter::bilinear, size_t{16} << 20),
      workshop_{log, live},
      patches_(workshop_, quality),
      models_(workshop_, cache),
      ground_lights_(*workshop_.quick, log, [this](const bounce::GroundLightQuestion& asked) {
        terrain::ReliefReader reader(relief_, workshop_.stop.get_token());
        try {
          return ground_light_of(asked, reader, workshop_.shells);
        } catch (const Stopped&) {
          return bounce::GroundLight();
        }
      }) {}

Bounces::~Bounces() {
  workshop_.stop.request_stop();
  workshop_.quick.reset();
  workshop_.slow.reset();
}

void Bounces::add_to(Outlook& outlook, size_t own, std::optional<uint32_t> hidden,
                     const LitModels::Store& store) {
  if (sources_ == 0) return;
  Company company{.hidden = hidden};
  for (const world::Entity& entity : std::span(outlook.world.entities).first(own)) {
    if (entity.shown() && !entity.model->meshes.empty()) company.entities.push_back(&entity);
  }
  patches_.add_to(outlook, company);
  models_.add_to(outlook, company, store);
  if (outlook.studio == nullptr && ground_->planet().body().kind == BodyKind::moon)
    add_ground_light(outlook, company);
}

void Bounces::add_ground_light(Outlook& outlook, const Company& company) {
  constexpr double least_pixels = 12;
  constexpr size_t most_props = 6;
  // By their distances in diameters, so the largest in the picture come first.
  std::vector<Ranked> largest;
  for (size_t i = 0; i < company.entities.size(); ++i) {
    const world::Entity& entity = *company.entities[i];
    if (entity.id != company.hidden && is_prop(entity))
      largest.push_back(
          {i, glm::distance(entity.pose.position, outlook.view.eye.position) / (2 * entity.radius)});
  }
  keep_nearest(largest, 2 * sources_, 1 / (least_pixels * optics::pixel_angle(outlook.view)));
  for (const Ranked& chosen : largest) {
    const world::Entity& entity = *company.entities[chosen.index];
    const glm::dvec3& origin = entity.pose.position;
    const bounce::GroundLight* light =
        ground_lights_.ask(uint64_t{entity.label} << 1 | (outlook.daylight.sun_is_key ? 1 : 0),
                           {origin, glm::normalize(rounded_to(key_from(outlook, origin), 0x1p-10)),
                            props_near(company, origin, 10 * entity.radius, most_props, &entity)});
    if (light == nullptr || light->probes.empty()) continue;
    outlook.bounced[&entity].ground = light;
    outlook.bounced[&entity].ground_share = chosen.share;
  }
}

bounce::Backlog Bounces::end_frame() {
  models_.forget_unseen();
  const bounce::Backlog hollows = models_.hollows_.end_frame();
  const bounce::Backlog bakes = models_.bakes_.end_frame();
  return {hollows.stale + bakes.stale + patches_.pools_.end_frame().stale +
              patches_.glows_.end_frame().stale + ground_lights_.end_frame().stale,
          hollows.absent + bakes.absent};
}

void Bounces::wait(std::chrono::milliseconds timeout) const {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  models_.hollows_.wait(deadline);
  models_.bakes_.wait(deadline);
  patches_.pools_.wait(deadline);
  patches_.glows_.wait(deadline);
  ground_lights_.wait(deadline);
}

}  // namespace earthrise::render
