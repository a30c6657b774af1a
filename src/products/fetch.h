#pragma once

#include "core/log.h"
#include "products/catalogue.h"
#include "products/download.h"

namespace earthrise::products {

struct FetchOptions {
  /// Each product gets a folder in it.
  std::filesystem::path folder;
  /// For those that come in tiles.
  std::optional<Area> area;
  /// If given, https://HOST/PATH is asked for as MIRROR/HOST/PATH, and the public hosts are never contacted.
  std::string mirror;
  DownloadOptions download;
};

/// A product's files on this machine.
struct Delivery {
  const Product* product;
  std::vector<std::filesystem::path> files;
};

/// Downloads what is not there yet. A file takes its place only once it has been opened as what it should be.
/// Throws InputError.
[[nodiscard]] std::vector<Delivery> fetch(const std::vector<const Product*>& products,
                                          const FetchOptions& options, Log& log);

}  // namespace earthrise::products
