#include "terrain/surface/imagery_file.h"

#include "terrain/surface/interpolation.h"

namespace earthrise::terrain {

ImageryFile::Sampler::Sampler(const ImageryFile& file, const Patch& patch, Reading& reading)
    : level_(file.pyramid_.level_for(patch.spacing)),
      pixels_(locate(patch, file.raster().place)),
      rectangle_(file.raster().place),
      view_(file.pyramid_, level_, reading) {}

Cover ImageryFile::Sampler::sample(size_t place, glm::vec4& colour) {
  const Cover cover = rectangle_.at(pixels_[place]);
  if (cover.widest == 0) return cover;
  colour = bilinear<glm::vec4>(view_, at_level(pixels_[place], level_)) * (1.0F / 255);
  if (colour.a == 0) return {};
  const float alpha = colour.a;
  colour /= alpha;
  return {cover.near * alpha, cover.wide * alpha, cover.widest * alpha};
}

}  // namespace earthrise::terrain
