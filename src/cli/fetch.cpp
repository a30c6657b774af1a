#include "products/fetch.h"

#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <set>

#include "cli/arguments.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "products/fetched.h"
#include "products/scene_text.h"

namespace earthrise::cli {
namespace {
namespace fetching {

/// A bar on standard error for each file: redrawn in place on a terminal, and otherwise a line for each
/// quarter.
class ByteBar {
 public:
  ByteBar() = default;
  ~ByteBar() { end_line(); }
  ByteBar(const ByteBar&) = delete;
  ByteBar& operator=(const ByteBar&) = delete;

  void show(const std::string& name, int64_t done, int64_t total) {
    constexpr int64_t width = 30;
    constexpr int64_t unknown_total = 100'000'000;
    const int64_t step = done * (is_terminal_ ? 1000 : 4) / (total > 0 ? total : unknown_total);
    if (name == name_ && step == step_) return;
    if (name != name_) end_line();
    name_ = name;
    step_ = step;
    const auto megabytes = [](int64_t bytes) { return static_cast<double>(bytes) / 1e6; };
    const std::string line =
        total < done ? fmt::format("{:.1f} MB  {}", megabytes(done), name)
                     : fmt::format("[{:-<{}}] {:3}% of {:.1f} MB  {}", std::string(width * done / total, '#'),
                                   width, 100 * done / total, megabytes(total), name);
    std::cerr << (is_terminal_ ? '\r' + line + "\x1b[K" : line + '\n');
    is_in_line_ = is_terminal_;
  }
  void end_line() {
    if (std::exchange(is_in_line_, false)) std::cerr << '\n';
  }

 private:
  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  bool is_in_line_ = false;
  std::string name_;
  int64_t step_ = 0;
};

void list_products(const Path& folder) {
  const auto row = [](std::string_view name, std::string_view size, std::string_view about) {
    std::cout << fmt::format("{:18}{:11}{}\n", name, size, about);
  };
  row(products::moon_bundle, "140 MB", join(products::names_in_moon_bundle(), "and"));
  for (const products::Product& product : products::catalogue()) {
    const auto is_here = [&](std::string_view path) {
      std::error_code ignored;
      return exists(home_of(product, path, folder), ignored);
    };
    const bool is_whole = !product.files.empty() && std::ranges::all_of(product.files, is_here);
    row(product.name, is_whole ? "fetched" : product.size, product.about);
  }
  std::cout << fmt::format(
      "\nFor example: earthrise fetch moon; earthrise fetch --area 46.5,7.8,46.8,8.3\n"
      "Data are kept in {}\n",
      folder.string());
}

/// Empty for the public hosts.
std::string mirror_of(const FetchArguments& arguments) {
  const char* usual = std::getenv("EARTHRISE_MIRROR");
  std::string mirror = arguments.mirror.value_or(usual != nullptr ? usual : "");
  if ((arguments.mirror || !mirror.empty()) && !is_address(mirror))
    throw InputError(
        "the mirror {} is no address. Start --mirror or EARTHRISE_MIRROR with http:// or https://.",
        quote(mirror));
  return mirror;
}

bool holds_other_than(const Path& file, const std::string& text) {
  std::error_code ignored;
  if (!exists(symlink_status(file, ignored))) return false;
  return file_size(file, ignored) != text.size() || read_file(file) != text;
}

Path write_scene(const std::string& text, const std::string& name, const FetchArguments& arguments) {
  Path file = arguments.scene.empty() ? Path(name + ".xml") : arguments.scene;
  for (int number = 2; !arguments.overwrite && holds_other_than(file, text); ++number) {
    if (!arguments.scene.empty()) {
      throw InputError(
          "{}: the data are fetched, but this file would be lost. Choose another name, or add --overwrite.",
          file.string());
    }
    file = fmt::format("{}-{}.xml", name, number);
  }
  write_file(file, text);
  return file;
}

}  // namespace fetching
}  // namespace

void fetch(const FetchArguments& arguments, const Context& context) {
  products::FetchOptions options{.folder = arguments.into.empty() ? products::data_folder() : arguments.into,
                                 .mirror = fetching::mirror_of(arguments)};
  if (options.folder.empty())
    throw InputError("neither XDG_DATA_HOME nor HOME is set. Name a folder with --into.");
  if (!arguments.area.empty()) options.area = products::parse_area(arguments.area);
  if (arguments.names.empty() && !options.area) {
    fetching::list_products(options.folder);
    return require_written();
  }

  const auto names = arguments.names.empty() ? std::vector<std::string>{"copernicus-30"} : arguments.names;
  const std::vector<const products::Product*> wanted = products::products_named(names);
  if (options.area && wanted.front()->tile_prefix.empty())
    throw InputError("--area chooses tiles of the Earth, and {} comes whole. Leave it out.",
                     wanted.front()->name);
  const std::string name = to_lower(names.front());
  require_writable(arguments.scene.empty() ? Path(name + ".xml") : arguments.scene);

  fetching::ByteBar bar;
  Log log([&](const std::string& line) {
    bar.end_line();
    context.log.say(line);
  });
  options.download = {
      arguments.timeout,
      [&](const std::string& file, int64_t done, int64_t total) { bar.show(file, done, total); },
      &context.catch_signals()};
  const std::vector<products::Delivery> deliveries = products::fetch(wanted, options, log);
  if (wanted.back()->use == products::Use::kernel && !products::can_read_kernels())
    log.warn("this Earthrise was built without CSPICE, so the scene leaves the kernels out.");
  bar.end_line();

  std::set<std::string_view> credited;
  for (const products::Product* product : wanted) {
    if (credited.insert(product->credit).second) std::cout << "credit: " << product->credit << '\n';
  }
  const Path scene = fetching::write_scene(products::scene_of(deliveries), name, arguments);
  std::cout << "scene: " << scene.string() << '\n';
  require_written();
}

}  // namespace earthrise::cli
