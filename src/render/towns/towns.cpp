#include "render/towns/towns.h"

#include <bit>

#include "core/futures.h"
#include "media/image_file.h"
#include "render/towns/settlements.h"

namespace earthrise::render {
namespace {

/// Radians of the Sun's elevation above which towns.glsl lights no lamp.
constexpr double first_lamps = 0.011;

double sun_elevation(const Outlook& outlook, const LatLon& where) {
  return std::asin(std::clamp(glm::dot(up_at(where), outlook.daylight.sun.direction), -1.0, 1.0));
}

/// With room for high ground beyond the horizon, which also gives a live renderer minutes to load.
bool night_is_near(const Outlook& outlook) {
  constexpr double beyond_horizon = 0.05;
  const double radius = earth.equatorial_radius;
  const double to_horizon = std::acos(radius / (radius + std::max(outlook.place.height, 0.0)));
  return sun_elevation(outlook, outlook.place.where) < first_lamps + to_horizon + beyond_horizon;
}

template <class Texel>
gpu::Image upload_mipmaps(const gpu::Device& device, gpu::Commands& commands, glm::uvec2 size,
                          vk::Format format, const std::vector<Texel>& texels) {
  gpu::Image image(device, {.size = {size.x, size.y},
                            .format = format,
                            .usage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst,
                            .mipmaps = static_cast<uint32_t>(std::bit_width(size.x))});
  commands.upload(commands.stage(gpu::bytes_of(texels)), image.layer(), sizeof(Texel));
  return image;
}

}  // namespace

Towns::Towns(const gpu::Device& device, gpu::Commands& setup, std::filesystem::path night_map, bool live,
             Log& log)
    : device_(device),
      file_(std::move(night_map)),
      live_(live),
      log_(log),
      sampler_(gpu::make_sampler(device, vk::SamplerAddressMode::eRepeat)),
      black_(upload_mipmaps(device, setup, {1, 1}, vk::Format::eR8Unorm, std::vector<uint8_t>{0})) {}

void Towns::prepare(gpu::Commands& commands, const Outlook& outlook) {
  const bool wanted = outlook.world.environment.city_lights &&
                      outlook.world.ground->planet().body().kind == BodyKind::earth && night_is_near(outlook);
  if (wanted && !std::exchange(started_, true)) start();
  if (may_take(loading_, !live_)) {
    if (auto loaded = loading_.get())
      store(commands, std::move(*loaded));
    else
      log_.warn_once("night map", loaded.error() + " For city lights, install marble-qt-data.");
  }
  lit_ = wanted && map_;
}

void Towns::start() {
  loading_ = std::async(std::launch::async, [file = file_] {
    return media::read_image(file).map(
        [](const media::Image& picture) { return Loaded{NightMap(picture), settlement_mipmaps()}; });
  });
}

void Towns::store(gpu::Commands& commands, Loaded loaded) {
  map_texture_ =
      upload_mipmaps(device_, commands, NightMap::size, vk::Format::eR8Unorm, loaded.map.mipmaps());
  settlements_ = upload_mipmaps(device_, commands, glm::uvec2(settlements_side),
                                vk::Format::eR16G16B16A16Sfloat, loaded.settlements);
  map_ = std::move(loaded.map);
}

bool Towns::may_light(const Outlook& outlook, const terrain::TileShape& tile) const {
  if (!lit_) return false;
  const LatLon middle = to_geodetic(earth, tile.origin).where;
  // To the tile's corners, and to what the filters of its pixels take in.
  const double reach = terrain::tile_size(earth, tile.key.level) / earth.equatorial_radius;
  return sun_elevation(outlook, middle) < first_lamps + reach &&
         !map_->is_dark_around(middle, glm::degrees(reach));
}

std::array<gpu::Texture, 2> Towns::textures() const {
  return {{{(lit_ ? map_texture_ : black_).layer().view, *sampler_},
           {(lit_ ? settlements_ : black_).layer().view, *sampler_}}};
}

}  // namespace earthrise::render
