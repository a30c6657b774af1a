#include "render/renderer.h"

#include "render/models/model_pass.h"
#include "render/shading/view_uniforms.h"
#include "render/sky/sky_pass.h"
#include "render/target_images.h"
#include "render/terrain/terrain_pass.h"
#include "render/terrain/tile_store.h"
#include "terrain/tiles/hidden_blocks.h"

namespace earthrise::render {
namespace {

using gpu::Contents;
using gpu::Use;

terrain::Viewpoint viewpoint_of(const optics::View& view) {
  return {view.eye.position, optics::pixel_angle(view), optics::side_normals(view)};
}

/// The passes, in the order that they draw.
struct Passes {
  Passes(gpu::Device& device, gpu::Commands& setup, const Quality& quality, const Body& body)
      : attachments{picture_format, true, static_cast<vk::SampleCountFlagBits>(quality.samples)},
        models(device, setup, attachments, quality),
        terrain(device, setup, attachments, quality, body),
        sky(device, setup, attachments) {}

  gpu::Attachments attachments;
  ModelPass models;
  TerrainPass terrain;
  SkyPass sky;
};

void begin_canvas(const gpu::Commands& commands, const gpu::Image& colour, const gpu::Image& depth,
                  const gpu::Image& multisampled) {
  commands.barrier(colour.layer(), Use::copy_from, Use::colour_target, Contents::discard);
  commands.barrier(depth.layer(), Use::depth_target, Use::depth_target, Contents::discard);
  if (multisampled)
    commands.barrier(multisampled.layer(), Use::colour_target, Use::colour_target, Contents::discard);
  commands.begin_drawing(
      {colour.layer(), depth.layer().view, multisampled ? multisampled.layer().view : vk::ImageView()});
}

void end_canvas(const gpu::Commands& commands, const gpu::Image& colour) {
  commands->endRendering();
  commands.barrier(colour.layer(), Use::colour_target, Use::copy_from);
}

}  // namespace

class Renderer::State {
 public:
  State(std::shared_ptr<gpu::Device> device, const std::shared_ptr<const terrain::Ground>& ground,
        const RendererOptions& options, Log& log)
      : device_(std::move(device)),
        options_(options),
        body_(ground->planet().body()),
        passes_(*device_, device_->begin(), options.quality, body_),
        tiles_(*device_),
        pager_(
            ground, {options.quality.terrain, options.tile_budget, options.live},
            [this](const terrain::Tile& tile, const std::stop_token& stop) {
              return tiles_.prepare(tile, stop);
            },
            log) {
    device_->submit();
  }
  ~State() { device_->finish(); }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  FrameStats draw(const world::Snapshot& snapshot, Utc utc, std::span<const ViewRequest> views) {
    for (const ViewRequest& request : views) {
      request.target->fit(request.view.width, request.view.height, options_.quality.samples, request.survey);
    }
    gpu::Commands& commands = begin_frame();
    passes_.models.upload(commands, snapshot);
    const sky::Sun sun = sky::sun_from(body_.kind, utc);
    FrameStats stats;
    for (const ViewRequest& request : views) draw_view(commands, snapshot, sun, request, stats);
    device_->submit();

    for (const ViewRequest& request : views) load_ahead(request);
    pager_.end_frame();
    stats.missing = pager_.missing();
    stats.stand_ins = pager_.stand_ins();
    stats.tile_bytes = pager_.bytes();
    return stats;
  }

  bool settle(std::span<const ViewRequest> views, const std::function<bool()>& keep_going) {
    while (!keep_going || keep_going()) {
      begin_frame();
      device_->wait_for(device_->submit());
      for (const ViewRequest& request : views) std::ignore = pager_.choose(viewpoint_of(request.view));
      pager_.end_frame();
      if (pager_.missing() == 0) return true;
      pager_.wait(std::chrono::milliseconds(10));
    }
    return false;
  }

 private:
  /// The pager takes its tiles first, so that each is among those uploaded.
  gpu::Commands& begin_frame() {
    pager_.begin_frame();
    gpu::Commands& commands = device_->begin();
    tiles_.upload(commands);
    return commands;
  }

  void draw_view(gpu::Commands& commands, const world::Snapshot& snapshot, const sky::Sun& sun,
                 const ViewRequest& request, FrameStats& stats) {
    const Target::Images& images = *request.target->images();
    commands.keep_alive(request.target->images());
    const ViewUniforms uniforms = uniforms_for(request.view, body_, sun);
    PassContext context{commands, request.view, commands.stage(std::as_bytes(std::span(&uniforms, 1))),
                        Output::picture};
    const terrain::Viewpoint viewpoint = viewpoint_of(request.view);
    auto tiles = pager_.choose(viewpoint);
    terrain::drop_hidden_blocks(tiles, body_, viewpoint, passes_.terrain.skirt_angle(request.view));
    const auto instances = passes_.models.choose(snapshot, request.view, request.hidden_entity);
    const bool rough = pager_.missing() > 0 || pager_.stand_ins() > 0;
    stats.tiles += tiles.size();

    begin_canvas(commands, images.picture, images.depth, images.multisampled);
    stats.triangles += passes_.models.draw_opaque(context, instances);
    stats.triangles += passes_.terrain.draw(context, tiles, rough);
    passes_.sky.draw(context, !tiles.empty());
    stats.triangles += passes_.models.draw_blended(context, instances);
    end_canvas(commands, images.picture);
    if (!request.survey) return;

    context.output = Output::survey;
    begin_canvas(commands, images.survey, images.survey_depth, {});
    passes_.models.draw_opaque(context, instances);
    passes_.terrain.draw(context, tiles, rough);
    end_canvas(commands, images.survey);
  }

  /// What the eye will see shortly, and more coarsely what it would see if it turned.
  void load_ahead(const ViewRequest& request) {
    constexpr double seconds_ahead = 2;
    constexpr double coarser_behind = 4;
    if (!options_.live) return;
    terrain::Viewpoint ahead = viewpoint_of(request.view);
    ahead.eye += request.velocity * seconds_ahead;
    pager_.prefetch(ahead);
    pager_.prefetch({request.view.eye.position, ahead.pixel_angle * coarser_behind, {}});
  }

  std::shared_ptr<gpu::Device> device_;
  RendererOptions options_;
  Body body_;
  Passes passes_;
  TileStore tiles_;
  terrain::Pager pager_;
};

Renderer::Renderer(std::shared_ptr<gpu::Device> device, const std::shared_ptr<const terrain::Ground>& ground,
                   const RendererOptions& options, Log& log)
    : state_(std::make_unique<State>(std::move(device), ground, options, log)) {}

Renderer::~Renderer() = default;

FrameStats Renderer::draw(const world::Snapshot& snapshot, Utc utc, std::span<const ViewRequest> views) {
  return state_->draw(snapshot, utc, views);
}

bool Renderer::settle(std::span<const ViewRequest> views, const std::function<bool()>& keep_going) {
  return state_->settle(views, keep_going);
}

}  // namespace earthrise::render
