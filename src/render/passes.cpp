#include "render/passes.h"

#include <algorithm>

#include "render/lights/lamps.h"
#include "render/shading/view_uniforms.h"

namespace earthrise::render {

Passes::Passes(const Stage& stage, gpu::Commands& setup, const RendererOptions& options, Log& log)
    : stage_(stage),
      live_(options.live),
      air_(stage.device),
      stored_models_(stage.device, setup, log),
      shadow_maps_(stage.device, setup, shadow_room(stage.quality, false)),
      beam_maps_(stage, setup),
      casters_(stage),
      models_(stage, setup, log),
      specks_(stage),
      towns_(stage.device, setup, packaged_night_map, options.live, log),
      terrain_(stage, setup, towns_),
      sky_(stage, setup),
      stars_(stage, log),
      discs_(stage, setup, log),
      sky_box_(stage, setup),
      veil_(stage, setup),
      waves_(stage.device, setup),
      sprites_(stage),
      darkroom_(stage),
      points_(stage) {
  if (options.timed) stopwatch_.emplace(stage.device);
}

void Passes::begin_frame(gpu::Commands& commands, const world::Snapshot& snapshot) {
  air_.update(commands, snapshot.environment.visibility, !live_);
  sky_box_.update(commands, snapshot.environment.sky_box.faces, !live_);
  // The first frame has all the models that the scene opened with.
  stored_models_.update(commands, snapshot, !std::exchange(has_begun_, true) || !live_);
  if (!snapshot.has_planet && !studio_) studio_.emplace(stage_, commands);
  terrain_.prepare(commands, snapshot);
  veil_.prepare(commands, snapshot, !live_);
  sprites_.prepare(commands, snapshot);
  windows_.clear();
  windows_for_.reset();
  if (stopwatch_) stopwatch_->start(commands);
}

size_t Passes::draw(gpu::Commands& commands, const ViewRequest& request, const Outlook& outlook,
                    const InView& in_view) {
  Target::Images& images = *request.target->images();
  commands.keep_alive(request.target->images());
  images.exposure = outlook.exposure;
  const bool in_studio = outlook.studio != nullptr;
  if (!in_studio) {
    discs_.prepare(commands, outlook, !live_);
    towns_.prepare(commands, outlook);
  }
  Figures figures(stored_models_, outlook, stage_.quality);
  if (stage_.quality.shadow_taps > 0 || request.survey) cast_shadows(commands, outlook, figures);
  lap(commands, "entity shadows");
  cast_beam_shadows(commands, outlook, figures, in_view);
  lap(commands, "lamp shadows");

  const Lamps lamps(commands, stage_, outlook, in_view.beams);
  if (std::ranges::any_of(in_view.tiles,
                          [](const TileInView& it) { return it.chosen.tile->shape.has_water; }))
    waves_.update(commands, outlook.world.environment.conditions.waves, outlook.now);
  PassContext context = context_for(commands, outlook, Output::picture, &lamps);
  if (outlook.weather.has_veil()) context.weather_textures[1] = veil_.draw(context, images);
  lap(commands, "clouds");
  models_.prepare(context, in_view.entities);
  darkroom_.begin_film(commands, images);
  size_t triangles = models_.draw_opaque(context, figures, in_view.entities);
  lap(commands, "entities");
  triangles += draw_setting(context, in_view);
  specks_.draw(context, figures, in_view.entities);
  triangles += models_.draw_blended(context, figures, in_view.entities);
  lap(commands, "entities");
  triangles += sprites_.draw(context, request);
  lap(commands, "sprites");
  if (!in_studio) discs_.draw_sun_glare(context);
  lap(commands, "heavens");
  darkroom_.develop(commands, images, framing_of(request.view, stage_.quality.film), in_studio);
  lap(commands, "smoothing and glare");
  points_.draw(context, images, framing_of(request.view, stage_.quality.film), request.hidden_entity);
  if (request.has_legend) terrain_.draw_legend(commands, images.picture.layer());
  lap(commands, "light points");
  if (!request.survey) return triangles;

  Outlook unguarded = outlook;
  unguarded.view = request.view;
  const PassContext survey = context_for(commands, unguarded, Output::survey);
  Darkroom::begin_survey(commands, images);
  models_.draw_opaque(survey, figures, in_view.entities);
  terrain_.draw_trees(survey, in_view);
  if (!in_studio) terrain_.draw(survey, in_view);
  Darkroom::end_survey(commands, images);
  return triangles;
}

size_t Passes::draw_setting(const PassContext& context, const InView& in_view) {
  if (context.outlook.studio != nullptr) {
    studio_->backdrop.draw(context, in_view.entities);
    lap(context.commands, "backdrop");
    return 0;
  }
  size_t triangles = terrain_.draw_trees(context, in_view);
  lap(context.commands, "trees");
  triangles += terrain_.draw(context, in_view);
  lap(context.commands, "terrain");
  if (stage_.has_air()) sky_.draw(context, !in_view.tiles.empty() && !context.outlook.weather.fog);
  lap(context.commands, "sky");
  stars_.draw(context);
  discs_.draw(context);
  sky_box_.draw(context);
  lap(context.commands, "heavens");
  return triangles;
}

void Passes::cast_shadows(gpu::Commands& commands, const Outlook& outlook, Figures& figures) {
  const glm::dvec3& eye = outlook.view.eye.position;
  const glm::dvec4 wanted(eye, optics::pixel_angle(outlook.view));
  if (std::exchange(windows_for_, wanted) == wanted) return;
  windows_ = choose_shadow_windows(outlook, stage_.quality, figures);
  shadow_maps(outlook).draw(commands, windows_,
                            [&](const ShadowWindow& window, const glm::dmat4& clip_from_offset) {
                              casters_.draw(commands, figures, window.casters, clip_from_offset);
                            });
}

void Passes::cast_beam_shadows(gpu::Commands& commands, const Outlook& outlook, Figures& figures,
                               const InView& in_view) {
  beam_maps_.draw(commands, in_view.beams, [&](const Beam& beam) {
    ViewUniforms uniforms = uniforms_for(stage_, outlook, {});
    uniforms.clip_from_offset = beam.clip_from_offset;
    const gpu::Slice staged = commands.stage(std::as_bytes(std::span(&uniforms, 1)));
    InView ground{.rough = in_view.rough};
    for (const terrain::ChosenTile& tile : beam.tiles) ground.tiles.push_back({tile});
    terrain_.draw({.commands = commands, .outlook = outlook, .output = Output::depth, .uniforms = staged},
                  ground);
    casters_.draw(commands, figures, beam.entities, beam.clip_from_offset);
  });
}

PassContext Passes::context_for(gpu::Commands& commands, const Outlook& outlook, Output output,
                                const Lamps* lamps) const {
  std::span<const ShadowWindow> windows = windows_;
  if (output == Output::picture && stage_.quality.shadow_taps == 0) windows = {};
  ViewUniforms uniforms = uniforms_for(stage_, outlook, windows);
  if (lamps != nullptr) uniforms.lamps = lamps->uniforms();
  PassContext context{commands,
                      outlook,
                      windows,
                      output,
                      needs_fill_light(outlook) ? feature::fill_light : 0,
                      commands.stage(std::as_bytes(std::span(&uniforms, 1))),
                      air_.textures()};
  context.textures.push_back(shadow_maps(outlook).texture());
  context.textures.push_back(sky_box_.texture());
  context.textures.push_back(beam_maps_.texture());
  context.features |= sky_box_.features() | (outlook.studio != nullptr ? feature::studio : 0);
  context.weather_textures = {veil_.noise(), veil_.blank(), waves_.texture()};
  if (outlook.weather.has_veil() || outlook.weather.fog) context.features |= feature::weather;
  if (uniforms.weather.patchy_count > 0) context.features |= feature::patchy_cloud;
  if (uniforms.weather.patchy_count > 1) context.features |= feature::more_patchy_cloud;
  if (lamps != nullptr) context.storage = lamps->storage();
  context.lamps = lamps;
  return context;
}

void Passes::lap(const gpu::Commands& commands, std::string_view name) {
  if (stopwatch_) stopwatch_->lap(commands, name);
}

std::vector<PassTime> Passes::times() const {
  std::vector<PassTime> times;
  if (!stopwatch_) return times;
  for (const auto& [name, ms] : stopwatch_->read()) {
    const auto known = std::ranges::find(times, name, &PassTime::name);
    (known != times.end() ? *known : times.emplace_back(PassTime{name, 0})).ms += ms;
  }
  return times;
}

}  // namespace earthrise::render
