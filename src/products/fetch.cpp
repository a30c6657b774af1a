#include "products/fetch.h"

#include <sys/file.h>

#include <cstdio>
#include <fstream>

#include "core/error.h"
#include "core/files.h"
#include "sky/spice/kernel_file.h"
#include "terrain/raster/raster.h"

namespace earthrise::products {
namespace {
namespace fetching {

namespace fs = std::filesystem;

/// The folder in which a product's files arrive. One process has it at a time.
class Doorstep {
 public:
  Doorstep(const fs::path& folder, const Product& product) : path_(folder / "incoming" / product.name) {
    std::error_code error;
    create_directories(path_, error);
    if (!error) lock_.reset(std::fopen((path_ / "lock").c_str(), "ae"));
    if (!lock_)
      throw InputError("{}: cannot write there. Choose another folder with --into.", folder.string());
    if (flock(fileno(lock_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
      throw InputError("another program is fetching {} into {}. Wait for it.", product.name, folder.string());
  }

  [[nodiscard]] fs::path place_of(const std::string& path) const { return path_ / fs::path(path).filename(); }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  fs::path path_;
  std::unique_ptr<std::FILE, Close> lock_;
};

/// Throws InputError. Returns what GDAL must find beside it to know where it lies, if anything.
std::string check(const Product& product, const fs::path& file) {
  if (product.use == Use::kernel) {
    std::ignore = sky::inspect_kernel(file);
    return {};
  }
  // GDAL goes by what a file holds, and some formats lead it on to other files and servers.
  std::string start(4, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  const bool is_label = file.extension() == ".lbl";
  if (is_label ? start != "PDS_"
               : !start.starts_with("II*") && !start.starts_with("II+") &&
                     !start.starts_with(std::string_view("MM\0", 3)))
    throw InputError("it does not start as {} does.", is_label ? "a PDS label" : "a TIFF file");

  terrain::Source source{.path = file, .role = terrain::Role::elevation};
  if (product.use == Use::colour)
    source = {.path = file, .role = terrain::Role::imagery, .bounds = glm::dvec4(-180, -90, 180, 90)};
  terrain::DatasetPool datasets;
  terrain::Projections projections;
  const glm::dvec2 size(terrain::open_raster(source, product.body, datasets, projections).place.size());
  if (!source.bounds) return {};
  return fmt::format(
      "<PAMDataset><SRS dataAxisToSRSAxisMapping=\"2,1\">IAU_2015:30100</SRS>"
      "<GeoTransform>-180, {}, 0, 90, 0, {}</GeoTransform></PAMDataset>\n",
      360 / size.x, -180 / size.y);
}

std::string address_of(const Product& product, const std::string& path, std::string mirror) {
  while (mirror.ends_with('/')) mirror.pop_back();
  return fmt::format("{}/{}{}", mirror.empty() ? "https:/" : mirror, product.base, path);
}

/// False for a tile that the server does not have.
bool bring(const Product& product, const std::string& path, const FetchOptions& options) {
  const Doorstep doorstep(options.folder, product);
  std::vector<std::string> parts{path};
  if (path.ends_with(".lbl")) parts.push_back(fs::path(path).replace_extension(".img"));
  for (const std::string& part : parts) {
    const std::string address = address_of(product, part, options.mirror);
    if (exists(doorstep.place_of(part)) || download(address, doorstep.place_of(part), options.download))
      continue;
    if (!product.tile_prefix.empty()) return false;
    throw InputError(
        "{}: the server has no such file. It may have moved: try --mirror, or download it and name it in a "
        "scene.",
        address);
  }

  std::string placement;
  try {
    placement = check(product, doorstep.place_of(path));
  } catch (const InputError& error) {
    for (const std::string& part : parts) remove(doorstep.place_of(part));
    throw InputError("{}: what arrived is not the data, and was removed: {}",
                     address_of(product, path, options.mirror), error.what());
  }
  // The file that a scene names comes last, so if that is there, all is.
  const fs::path home = home_of(product, path, options.folder);
  create_directories(home.parent_path());
  if (!placement.empty()) write_file(home.string() + ".aux.xml", placement);
  for (auto part = parts.rbegin(); part != parts.rend(); ++part)
    fs::rename(doorstep.place_of(*part), home_of(product, *part, options.folder));
  return true;
}

Delivery deliver(const Product& product, const FetchOptions& options, Log& log) {
  const std::vector<std::string> paths = paths_of(product, options.area);
  Delivery delivery{&product, {}};
  for (const std::string& path : paths) {
    const fs::path home = home_of(product, path, options.folder);
    if (exists(home)) log.say(fmt::format("{}: already here", home.filename().string()));
    if (exists(home) || bring(product, path, options)) delivery.files.push_back(absolute(home));
  }
  constexpr const char* reason = "There are none over open sea, nor for a few countries";
  if (delivery.files.empty())
    throw InputError("{} has no tile in this area. {}. Check that it is SOUTH,WEST,NORTH,EAST.", product.name,
                     reason);
  if (const size_t lacking = paths.size() - delivery.files.size(); lacking > 0)
    log.warn(fmt::format("{} lacks {} of these {} tiles. {}.", product.name, lacking, paths.size(), reason));
  return delivery;
}

}  // namespace fetching
}  // namespace

std::vector<Delivery> fetch(const std::vector<const Product*>& products, const FetchOptions& options,
                            Log& log) {
  std::vector<Delivery> deliveries;
  deliveries.reserve(products.size());
  try {
    for (const Product* product : products) deliveries.push_back(fetching::deliver(*product, options, log));
  } catch (const std::filesystem::filesystem_error& error) {
    throw InputError("{}: {}. Choose another folder with --into.", error.path1().string(),
                     error.code().message());
  }
  return deliveries;
}

}  // namespace earthrise::products
