// The sprites of entities' effects.

#include <glm/gtc/color_space.hpp>
#include <numbers>

#include "command/schema.pb.h"
#include "core/hash.h"
#include "core/luminance.h"
#include "render/sprites/sources.h"
#include "render/studio/studio_light.h"
#include "terrain/cube.h"
#include "terrain/moonscape/dice.h"

namespace earthrise::render {
namespace {
namespace puffing {

constexpr double lunar_gravity = 1.62;

features::Medium medium_at(const world::Entity& entity, const Outlook& outlook) {
  const Body& body = outlook.world.ground->planet().body();
  const glm::dmat3 ned = glm::mat3_cast(planet_from_ned(to_geodetic(body, entity.pose.position).where));
  if (outlook.studio != nullptr) return {{ned[0], ned[1]}, -9.81 * level_axes(*outlook.studio)[2]};
  const bool has_air = body.kind == BodyKind::earth;
  return {{ned[0], ned[1]}, ned[2] * (has_air ? 9.81 : lunar_gravity), has_air};
}

glm::vec4 plane_of(const std::optional<world::Footing>& ground, const glm::dvec3& eye) {
  return ground ? glm::vec4(ground->normal, glm::dot(eye - ground->point, ground->normal)) : Sprite().ground;
}

/// Returns how many live, in view or not.
size_t add_emitter(Sprites& sprites, const world::Entity& entity, size_t number,
                   std::span<const features::Mark> way) {
  const Outlook& outlook = sprites.outlook();
  const glm::dvec3& eye = outlook.view.eye.position;
  const features::Emitter& emitter = entity.effects->emitters[number];
  std::vector<features::Particle> particles;
  features::add_particles(particles, emitter, way, medium_at(entity, outlook), 64 * entity.label + number);

  const Lamplit lamplit(outlook, entity.pose.position - eye);
  const glm::vec4 ground = plane_of(ground_under(entity, outlook.world), eye);
  for (const features::Particle& particle : particles) {
    const glm::vec3 offset = particle.position - eye;
    if (!sprites.may_see(offset, particle.size)) continue;
    // One that the eye is about to enter fades, or it would fill the view and vanish at once.
    const float opacity =
        particle.opacity * glm::smoothstep(0.15F, 0.6F, glm::length(offset) / (particle.size + 1e-6F));
    if (opacity < 1e-3F) continue;
    const glm::vec3 colour = glm::convertSRGBToLinear(particle.paint);
    const glm::vec3 albedo = particle.glow > 0 ? 0.1F * colour : colour;
    const float exposed = particle.glow * static_cast<float>(outlook.exposure);
    // A flame adds more light than it hides.
    const float clearer = particle.glow > 0 ? 2.5F : 1;
    // Where all of a flame is far too bright, its cooler parts are still shown as dimmer.
    sprites.add({.offset = offset,
                 .radius = particle.size * (emitter.texture ? 0.5F : 0.7F),
                 .opacity = opacity / clearer,
                 .albedo = albedo,
                 .angle = particle.angle,
                 .emitted = colour * (clearer * exposed) / (static_cast<float>(luminance(colour)) + 1e-4F) +
                            albedo * lamplit.at(offset),
                 .ceiling = clearer * (0.25F + 3 * static_cast<float>(luminance(colour))),
                 .ground = ground,
                 .shape = emitter.texture ? Sprite::Shape::picture : Sprite::Shape::puff,
                 .seed = particle.seed,
                 .picture = emitter.texture.get()});
  }
  return particles.size();
}

/// With no air to hold it, each grain flies a low parabola, and the last is gone a moment after the engine
/// stops.
void add_sheet(Sprites& sprites, const world::Entity& lander, const world::Footing& ground) {
  constexpr int grains = 2500;
  constexpr double flight = 1.2;
  const Outlook& outlook = sprites.outlook();
  const world::Downwash& wash = *lander.effects->downwash;
  const glm::dvec3 nozzle = lander.pose.to_parent(wash.offset);
  const double height = glm::dot(nozzle - ground.point, ground.normal);
  const double strength = wash.thrust * (1 - glm::smoothstep(0.3, 3.0, height / wash.diameter));
  if (strength <= 0 || wash.surface >= terrain::GroundKind::concrete) return;

  const glm::dvec3 centre = nozzle - ground.normal * height - outlook.view.eye.position;
  const glm::dmat3 axes = terrain::tangent_frame({0.36, 0.48, 0.8}, ground.normal);
  const glm::dvec3 gravity = -lunar_gravity * glm::normalize(ground.point);
  for (int n = 0; n < grains; ++n) {
    const double flights = to_seconds(outlook.now) / flight + unit_of(mixed_bits(n + 1));
    terrain::Dice dice(terrain::Dice(static_cast<uint64_t>(flights) * grains + n).bits());
    const double age = glm::fract(flights) * flight;
    // Rocks and hollows part the sheet into rays.
    const double share = dice.share();
    const double azimuth =
        2 * std::numbers::pi * share + 0.05 * std::sin(144 * share) + 0.08 * std::sin(44 * share);
    const glm::dvec3 way =
        axes * glm::dvec3(std::cos(azimuth), std::sin(azimuth), 0.02 + 0.04 * dice.share());
    const double speed = 12 * std::pow(8, dice.share());
    const double flown = 1 + 0.2 * std::abs(height) + speed * age;
    sprites.add({.offset = centre + way * flown + gravity * (age * age / 2) + 0.1 * ground.normal,
                 .radius = static_cast<float>(0.06 + 0.018 * flown),
                 .axis = way * (0.3 * flown),
                 .opacity = static_cast<float>(std::min(strength, 1.5) * 0.3 * std::min(8 * age, 1.0) *
                                               (1 - age / flight) / (1 + flown / 15)) +
                            1e-6F,
                 .albedo = glm::vec3(0.16F, 0.152F, 0.142F)});
  }
}

}  // namespace puffing
}  // namespace

void add_particles(Sprites& sprites) {
  const Outlook& outlook = sprites.outlook();
  std::vector<const world::Entity*> sources;
  for (const world::Entity& entity : outlook.world.entities) {
    if (entity.effects && !entity.effects->emitters.empty() && entity.shown()) sources.push_back(&entity);
  }
  std::ranges::stable_sort(sources, {}, [&](const world::Entity* it) {
    return glm::distance(it->pose.position, outlook.view.eye.position);
  });

  constexpr size_t most_particles = 300'000;
  size_t made = 0;
  for (const world::Entity* entity : sources) {
    if (made >= most_particles) return;
    const std::vector<features::Mark> way = world::way_of(*entity, outlook.world, outlook.now);
    for (size_t n = 0; n < entity->effects->emitters.size() && made < most_particles; ++n)
      made += puffing::add_emitter(sprites, *entity, n, way);
  }
}

void add_blown_regolith(Sprites& sprites) {
  for (const world::Entity& entity : sprites.outlook().world.entities) {
    if (entity.effects && entity.effects->downwash && entity.effects->downwash->is_on && entity.over &&
        entity.shown())
      puffing::add_sheet(sprites, entity, *entity.over);
  }
}

}  // namespace earthrise::render
