#include "terrain/tiles/tile_textures.h"

#include "terrain/moonscape/moonscape.h"
#include "terrain/tiles/land_cover.h"
#include "terrain/tiles/made_up_detail.h"
#include "terrain/tiles/texel_samples.h"

namespace earthrise::terrain {
namespace {

struct Texel {
  /// Linear albedo, and the share of water.
  glm::vec4 colour;
  /// The normal's x and y, and the kind and strength of detail.
  glm::vec4 surface;
};

/// Turns differences between neighbouring texels into a gradient in the tangent frame.
glm::mat2 gradient_from_differences(const TileKey& key, const Body& body, glm::dvec2 point, double step) {
  const glm::dmat3 frame = tangent_frame(face_axes(key.face)[0], up_in_tile(key, point));
  const auto metres_along = [&](glm::dvec2 way) {
    return glm::dvec2((up_in_tile(key, point + way) - up_in_tile(key, point - way)) * frame) *
           body.equatorial_radius;
  };
  return glm::inverse(glm::transpose(glm::dmat2(metres_along({step, 0}), metres_along({0, step}))));
}

/// Which way is north, in the tangent frame; shrinks to nothing at the poles.
glm::vec2 north_at(const TileKey& key, glm::dvec2 point) {
  return glm::dvec3(0, 0, 1) * tangent_frame(face_axes(key.face)[0], up_in_tile(key, point));
}

/// The arcsine in degrees, to within 0.01 (Abramowitz and Stegun 4.4.45).
float rough_latitude(float sine) {
  const float x = std::abs(sine);
  return std::copysign(
      90 - std::sqrt(std::abs(1 - x)) * (89.996F + x * (-12.153F + x * (4.255F - x * 1.073F))), sine);
}

std::vector<float> latitudes_of(const TileGrid& grid) {
  const glm::vec3 north(glm::dvec3(0, 0, 1) * face_axes(grid.key.face));
  std::vector<float> columns(grid.side);
  for (int x = 0; x < grid.side; ++x)
    columns[x] = static_cast<float>(face_coordinate(grid.key.level, grid.key.x, grid.first + x * grid.step));
  std::vector<float> latitudes(static_cast<size_t>(grid.side) * grid.side);
  for (int y = 0; y < grid.side; ++y) {
    const auto row =
        static_cast<float>(face_coordinate(grid.key.level, grid.key.y, grid.first + y * grid.step));
    for (int x = 0; x < grid.side; ++x) {
      const glm::vec3 on_face(columns[x], row, 1);
      latitudes[y * grid.side + x] = rough_latitude(glm::dot(on_face, north) / glm::length(on_face));
    }
  }
  return latitudes;
}

/// The share of a texel under the sea, from where the height passes through 0.
float sea_share(const HeightSample* centre, int side, float rise) {
  const bool near_sea = centre->under_sea || centre[-1].under_sea || centre[1].under_sea ||
                        centre[-side].under_sea || centre[side].under_sea;
  if (!near_sea || (centre->height <= 0 && !centre->under_sea)) return 0;
  return std::clamp(0.5F - static_cast<float>(centre->height) / std::max(rise, 1e-3F), 0.0F, 1.0F);
}

/// Adds the moonscape to measured heights, and returns the tones that it gives.
std::vector<float> lay_moonscape(const Layers& layers, const TileGrid& grid, double texel,
                                 std::vector<HeightSample>& heights) {
  std::vector<float> tones(heights.size());
  const Patch patch = patch_of_tile(grid.key, grid.first, grid.step, grid.side, texel);
  layers.moonscape()->lay_over(patch, texel, heights, tones);
  for (const Earthworks& works : layers.earthworks()) works.lay_over(patch, heights);
  return tones;
}

/// For each place of the grid, or one for all.
std::vector<Use> uses_of(const Layers& layers, const TileGrid& grid, double texel) {
  const LandUse* land = layers.land_use();
  if (land == nullptr) return {Use()};
  Cap around = extent_of(grid.key);
  around.angle *= 1.1;
  if (!land->covers(around)) return {land->usual()};
  return land->uses(patch_of_tile(grid.key, grid.first, grid.step, grid.side, texel));
}

/// The texels of mipmap 0 or 1, each from its own level of the data.
Grid<Texel> paint_mipmap(const Layers& layers, const TileKey& key, int mipmap, Reading& reading,
                         Growth* growth) {
  const Body& body = layers.planet().body();
  const double step = static_cast<double>(1 << mipmap) / texture_span;
  const double texel = tile_size(body, key.level) * step;
  Grid<Texel> texels{glm::ivec2(texture_side >> mipmap)};
  const int side = texels.size.x + 2;
  const TileGrid grid{key, -step * ((texture_gutter >> mipmap) + 0.5), step, side};
  std::vector<HeightSample> heights = texel_heights(layers, grid, texel, Filter::smooth, reading);
  const bool has_moonscape = layers.moonscape() != nullptr;
  const std::vector<float> tones =
      has_moonscape ? lay_moonscape(layers, grid, texel, heights) : std::vector<float>();
  const std::vector<ColourSample> imagery = texel_colours(layers, grid, texel, reading);
  const MadeUpDetail noises = make_up_detail(grid, body, texel, heights, !has_moonscape);
  // The Moon looks the same in hollows.
  const std::vector<HeightSample> broad =
      body.kind == BodyKind::moon ? heights : texel_heights(layers, grid, texel, Filter::broad, reading);
  const std::vector<float> latitudes = latitudes_of(grid);
  const std::vector<Use> uses = uses_of(layers, grid, texel);
  const auto log_texel = static_cast<float>(std::log2(texel));

  // Dust smooths the Moon.
  const float ruggedness = layers.regolith().is_lambert ? 0 : (body.kind == BodyKind::moon ? 0.4F : 1.0F);
  const std::optional<double>& albedo = layers.regolith().albedo;
  float per_post = 0;
  float last_resolution = NAN;
  for (int y = 0; y < texels.size.y; ++y) {
    const double v = grid.first + (y + 1) * step;
    const glm::mat2 left = gradient_from_differences(key, body, {0, v}, step);
    const glm::mat2 right = gradient_from_differences(key, body, {1, v}, step);
    const glm::vec2 north_left = north_at(key, {0, v});
    const glm::vec2 north_right = north_at(key, {1, v});
    for (int x = 0; x < texels.size.x; ++x) {
      const int i = (y + 1) * side + x + 1;
      const auto u = static_cast<float>(grid.first + (x + 1) * step);
      const glm::mat2 to_gradient = left + (right - left) * u;
      const HeightSample* at = &heights[i];
      const glm::vec2 rise(at[1].height - at[-1].height, at[side].height - at[-side].height);

      // Rough country is rough at every scale, and the coarser the data the more of that they hide.
      glm::vec2 gradient = to_gradient * rise;
      const float hidden = 1 + 0.9F * std::max(0.0F, at->log_resolution - 7);
      const float slope = glm::length(gradient);
      const float roughness = (0.008F + std::min(0.1F * slope * (hidden + 1.5F * slope), 0.22F)) * ruggedness;
      const float* relief = &noises.relief[i];
      gradient += to_gradient * glm::vec2(relief[1] - relief[-1], relief[side] - relief[-side]) * roughness;

      if (at->log_resolution != last_resolution) {
        last_resolution = at->log_resolution;
        per_post = std::exp2(-std::max(last_resolution, log_texel));
      }
      const Site site{
          .height = static_cast<float>(at->height),
          .latitude = latitudes[i],
          .slope = slope,
          .poleward =
              glm::dot(gradient, glm::mix(north_left, north_right, u)) * (latitudes[i] < 0 ? 1.0F : -1.0F),
          .hollow = std::clamp(static_cast<float>(broad[i].height - at->height) * per_post, -0.6F, 0.6F),
          .patches = noises.patches[i],
          .grain = noises.grain[i],
          .ribs = noises.ribs[i],
          .imagery = imagery.empty() ? ColourSample() : imagery[i],
          .log_texel = log_texel,
          .use = uses[uses.size() > 1 ? i : 0]};
      const float sea = site.use.lake > 0 ? site.use.lake : sea_share(at, side, glm::length(rise) / 2);
      LandCover land = sea < 1 ? land_cover(body.kind, site) : LandCover{glm::vec3(0)};
      if (has_moonscape) land.albedo *= 1 + tones[i];
      if (albedo) land.albedo = glm::vec3(*albedo);
      const glm::vec2 normal = -gradient * ((1 - sea) / std::sqrt(1 + glm::dot(gradient, gradient)));
      texels.at(x, y) = {
          {sea > 0 ? glm::mix(land.albedo, sea_colour(site), sea) : land.albedo, sea},
          {normal, sea > 0 ? glm::mix(land.kind, 0.5F + 0.5F * shallowness(site), sea) : land.kind,
           land.strength * (1 - sea)}};
      if (const Stand* stand = site.use.stand; growth != nullptr && stand != nullptr && sea == 0)
        growth->at(x, y) = {land.forest * stand->density, land.conifers,
                            stand->height * (1 + 0.1F * site.grain)};
    }
  }
  return texels;
}

Grid<Texel> next_mipmap(const Grid<Texel>& fine) {
  Grid<Texel> coarse(fine.size / 2);
  for (int y = 0; y < fine.size.y; ++y) {
    for (int x = 0; x < fine.size.x; ++x) {
      coarse.at(x / 2, y / 2).colour += fine.at(x, y).colour / 4.0F;
      coarse.at(x / 2, y / 2).surface += fine.at(x, y).surface / 4.0F;
    }
  }
  return coarse;
}

void append(const Grid<Texel>& texels, TileTextures& textures) {
  for (const Texel& texel : texels.cells) {
    const glm::vec4 colour = glm::clamp(texel.colour, 0.0F, 1.0F);
    textures.colour.emplace_back(glm::vec4(glm::sqrt(glm::vec3(colour)), colour.a) * 255.0F + 0.5F);
    const glm::ivec4 bits(texel.surface * glm::vec4(511, 511, 1023, 3) +
                          glm::vec4(512.5F, 512.5F, 0.5F, 0.5F));
    const glm::uvec4 held(glm::clamp(bits, glm::ivec4(0), {1023, 1023, 1023, 3}));
    textures.surface.push_back(held.x | held.y << 10 | held.z << 20 | held.w << 30);
  }
}

}  // namespace

TileTextures build_textures(const Layers& layers, const TileKey& key, Reading& reading, Growth* growth) {
  if (layers.land_use() == nullptr || !layers.land_use()->has_trees()) growth = nullptr;
  if (growth != nullptr) *growth = Growth(glm::ivec2(texture_side));
  TileTextures textures;
  textures.colour.reserve(texture_side * texture_side * 4 / 3);
  textures.surface.reserve(texture_side * texture_side * 4 / 3);
  Grid<Texel> texels;
  for (int mipmap = 0; mipmap < texture_mipmaps; ++mipmap) {
    texels = mipmap < 2 ? paint_mipmap(layers, key, mipmap, reading, mipmap == 0 ? growth : nullptr)
                        : next_mipmap(texels);
    append(texels, textures);
  }
  return textures;
}

}  // namespace earthrise::terrain
