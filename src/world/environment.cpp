#include "world/environment.h"

#include "command/schema.pb.h"
#include "core/error.h"
#include "media/image_file.h"

namespace earthrise::world {

void Environment::apply(const command::Weather& change) {
  if (change.has_visibility()) visibility = change.visibility();
}

void Environment::apply(const command::Exposure& change) {
  if (change.has_ev()) exposure.ev = change.ev();
  if (change.automatic()) exposure.ev.reset();
  if (change.has_compensation()) exposure.compensation = change.compensation();
}

void Environment::apply(const command::SkyBox& change) {
  SkyBox box = sky_box;
  const std::array files{change.north(), change.east(), change.south(),
                         change.west(),  change.up(),   change.down()};
  for (size_t face = 0; face < files.size(); ++face) {
    if (files[face].empty()) continue;
    auto image = media::read_image(files[face]);
    if (!image) throw InputError("{}", image.error());
    box.faces[face] = std::make_shared<const media::Image>(std::move(*image));
  }
  if (change.has_luminance()) box.luminance = change.luminance();
  sky_box = std::move(box);
}

}  // namespace earthrise::world
