#include "products/fetched.h"

#include <algorithm>
#include <cstdlib>

#include "products/catalogue.h"

namespace earthrise::products {

std::filesystem::path data_folder() {
  if (const char* base = std::getenv("XDG_DATA_HOME"); base != nullptr && *base != '\0')
    return std::filesystem::path(base) / "earthrise";
  if (const char* home = std::getenv("HOME"); home != nullptr && *home != '\0')
    return std::filesystem::path(home) / ".local/share/earthrise";
  return {};
}

FetchedMoon fetched_moon(const std::filesystem::path& folder) {
  FetchedMoon found;
  if (folder.empty()) return found;
  const auto is_there = [](const std::filesystem::path& file) {
    std::error_code ignored;
    return is_regular_file(file, ignored);
  };
  for (const Product& product : catalogue()) {
    if (product.body == BodyKind::earth || (product.use == Use::kernel && !can_read_kernels())) continue;
    std::vector<std::filesystem::path> files;
    files.reserve(product.files.size());
    for (const std::string_view path : product.files) files.push_back(home_of(product, path, folder));
    if (!std::ranges::all_of(files, is_there)) continue;
    auto& list = product.use == Use::elevation ? found.elevation
                 : product.use == Use::colour  ? found.colour
                                               : found.kernels;
    list.insert(list.end(), files.begin(), files.end());
    if (std::ranges::count(found.credits, product.credit) == 0) found.credits.emplace_back(product.credit);
  }
  return found;
}

}  // namespace earthrise::products
