// The only file that calls CSPICE.

#include <SpiceUsr.h>

#include <algorithm>
#include <array>
#include <glm/gtc/type_ptr.hpp>
#include <mutex>
#include <stdexcept>

#include "core/error.h"
#include "core/text.h"
#include "sky/spice/kernel_set.h"
#include "sky/spice/mended_copy.h"

// CSPICE calls this when a damaged record sends a subscript out of range, and its own version aborts whatever
// the error action is. The program's definition takes that one's place.
extern "C" [[noreturn]] SpiceInt s_rnge(char* /*array*/, SpiceInt /*index*/, char* /*routine*/,
                                        SpiceInt /*line*/) {
  throw std::out_of_range("A record holds a count that is out of range.");
}

namespace earthrise::sky {
namespace {

/// CSPICE has one state for the whole process, so this mirror of it is global too.
struct Toolkit {
  std::mutex mutex;
  /// Whose kernels it holds.
  const KernelSet* owner = nullptr;
};

Toolkit& toolkit() {
  static Toolkit only;
  return only;
}

/// Unloads everything. By default CSPICE prints an error and ends the process.
void clear_toolkit() {
  std::string action = "RETURN";
  std::string device = "NULL";
  erract_c("SET", 0, action.data());
  errdev_c("SET", 0, device.data());
  // Its list of the routines under way would not survive an exception.
  trcoff_c();
  reset_c();
  kclear_c();
  reset_c();
  toolkit().owner = nullptr;
}

/// The error of the calls since the last such question, if there was one.
std::optional<KernelFault> take_fault() {
  if (failed_c() == SPICEFALSE) return {};
  std::array<char, 64> code{};
  std::array<char, 2048> text{};
  getmsg_c("SHORT", code.size(), code.data());
  getmsg_c("LONG", text.size(), text.data());
  reset_c();
  constexpr std::array<std::string_view, 5> wants{"SPICE(SPKINSUFFDATA)", "SPICE(NOLOADEDFILES)",
                                                  "SPICE(FRAMEDATANOTFOUND)", "SPICE(NOFRAMECONNECT)",
                                                  "SPICE(UNKNOWNFRAME)"};
  return KernelFault{std::ranges::count(wants, std::string_view(code.data())) == 0,
                     fmt::format("{} {}", code.data(), ensure_utf8(trim(text.data())))};
}

/// Removes a list of texts from the pool. A text that ends in + goes on in the next.
std::vector<std::string> take_texts(const char* variable) {
  std::vector<std::string> texts;
  std::array<char, 4096> text{};
  while (true) {
    SpiceInt length = 0;
    SpiceBoolean found = SPICEFALSE;
    stpool_c(variable, static_cast<SpiceInt>(texts.size()), "+", text.size(), text.data(), &length, &found);
    if (found == SPICEFALSE || failed_c() != SPICEFALSE) break;
    texts.emplace_back(text.data());
  }
  dvpool_c(variable);
  return texts;
}

/// The files that the text kernel just loaded lists, if it is a meta-kernel. CSPICE would look for them only
/// from the working folder.
std::vector<std::filesystem::path> take_listed_kernels(const std::filesystem::path& meta_kernel) {
  const std::vector<std::string> symbols = take_texts("PATH_SYMBOLS");
  const std::vector<std::string> values = take_texts("PATH_VALUES");
  const std::vector<std::string> names = take_texts("KERNELS_TO_LOAD");
  if (symbols.size() != values.size()) {
    throw InputError("{}: it has {} PATH_SYMBOLS and {} PATH_VALUES. Give each symbol one value.",
                     meta_kernel.string(), symbols.size(), values.size());
  }
  std::vector<std::filesystem::path> files;
  for (const std::string& name : names) {
    std::string path = name;
    size_t longest = 0;
    for (size_t i = 0; i < symbols.size(); ++i) {
      const size_t at = name.find('$' + symbols[i]);
      if (at == std::string::npos || symbols[i].size() <= longest) continue;
      longest = symbols[i].size();
      path = std::string(name).replace(at, 1 + longest, values[i]);
    }
    const std::filesystem::path beside = meta_kernel.parent_path() / path;
    std::error_code ignored;
    const bool from_here =
        !std::filesystem::exists(beside, ignored) && std::filesystem::exists(path, ignored);
    files.push_back(from_here ? std::filesystem::path(path) : beside);
  }
  return files;
}

class Cspice final : public KernelSet {
 public:
  explicit Cspice(const std::vector<Kernel>& kernels) {
    const std::scoped_lock lock(toolkit().mutex);
    clear_toolkit();
    for (const Kernel& kernel : kernels) {
      try {
        add(kernel.file, false);
      } catch (const InputError& error) {
        clear_toolkit();
        if (kernel.named_at.empty()) throw;
        throw InputError("{}: {}", kernel.named_at, error.what());
      }
    }
    expool_c("DELTET/DELTA_AT", &has_leap_seconds_);
    toolkit().owner = this;
  }

  ~Cspice() override {
    const std::scoped_lock lock(toolkit().mutex);
    if (toolkit().owner == this) clear_toolkit();
  }

  [[nodiscard]] const std::vector<Segment>& segments() const override { return segments_; }

  [[nodiscard]] double ephemeris_time(Utc utc) const override {
    const double seconds = utc.seconds - seconds_from_1970_to_j2000;
    double ahead = 0;
    if (has_leap_seconds_ != SPICEFALSE && !call([&] { deltet_c(seconds, "UTC", &ahead); }))
      return seconds + ahead;
    // TDB stays within 2 ms of Terrestrial Time.
    return seconds + tt_minus_utc(utc);
  }

  [[nodiscard]] std::optional<int> body_number(const std::string& name) const override {
    SpiceInt number = 0;
    SpiceBoolean found = SPICEFALSE;
    if (call([&] { bods2c_c(name.c_str(), &number, &found); }) || found == SPICEFALSE) return {};
    return number;
  }

  [[nodiscard]] KernelAnswer<Motion> motion(int body, int centre, double time) const override {
    constexpr double beyond_the_planets_km = 1e13;
    std::array<double, 6> state{};
    double light_time = 0;
    if (auto fault = call([&] { spkgeo_c(body, time, "J2000", centre, state.data(), &light_time); }))
      return tl::unexpected(std::move(*fault));
    if (!std::ranges::all_of(state, [](double x) { return std::abs(x) < beyond_the_planets_km; }))
      return tl::unexpected(KernelFault{true, fmt::format("The path of body {} is nonsense.", body)});
    return Motion{1000.0 * glm::make_vec3(state.data()), 1000.0 * glm::make_vec3(&state[3])};
  }

  [[nodiscard]] KernelAnswer<glm::dmat3> orientation(const char* frame, double time) const override {
    double rows[3][3]{};
    if (auto fault = call([&] { pxform_c("J2000", frame, time, rows); }))
      return tl::unexpected(std::move(*fault));
    const glm::dmat3 turn =
        glm::transpose(glm::dmat3(glm::make_vec3(rows[0]), glm::make_vec3(rows[1]), glm::make_vec3(rows[2])));
    if (std::abs(glm::determinant(turn) - 1) < 1e-6) return turn;
    return tl::unexpected(KernelFault{true, fmt::format("The turn of {} is nonsense.", frame)});
  }

 private:
  struct Held {
    std::filesystem::path file;
    bool is_text = false;
    /// Null if CSPICE can read the file itself.
    std::unique_ptr<MendedCopy> copy;
  };

  void add(const std::filesystem::path& file, bool listed) {
    constexpr size_t longest_name = 255;
    const KernelFile contents = inspect_kernel(file);
    if (contents.kind == KernelFile::Kind::unused) return;
    const bool is_text = contents.kind == KernelFile::Kind::text;
    const bool fit = contents.missing_end.empty() && file.string().size() <= longest_name;
    held_.push_back(
        {file, is_text, fit ? nullptr : std::make_unique<MendedCopy>(file, contents.missing_end)});
    if (fit && !contents.segments.empty()) read_ahead(file);
    segments_.insert(segments_.end(), contents.segments.begin(), contents.segments.end());
    furnish(held_.back());
    if (!is_text) return;

    const std::vector<std::filesystem::path> files = take_listed_kernels(file);
    require_no_fault(file, file.string());
    if (listed && !files.empty())
      throw InputError("{}: a meta-kernel cannot list another. Name both in the scene.", file.string());
    try {
      for (const std::filesystem::path& each : files) add(each, true);
    } catch (const InputError& error) {
      throw InputError("{}: {}", file.string(), error.what());
    }
  }

  static void furnish(const Held& kernel) {
    const std::string name = kernel.copy ? kernel.copy->name() : kernel.file.string();
    // Unlike furnsh_c, ldpool_c leaves a meta-kernel's list alone.
    try {
      (kernel.is_text ? ldpool_c : furnsh_c)(name.c_str());
    } catch (const std::out_of_range& error) {
      throw InputError("{}: this kernel is damaged. Download it again. {}", kernel.file.string(),
                       error.what());
    }
    require_no_fault(kernel.file, name);
  }

  static void require_no_fault(const std::filesystem::path& file, const std::string& loaded_as) {
    std::optional<KernelFault> fault = take_fault();
    if (!fault) return;
    if (const size_t at = fault->reason.find(loaded_as); at != std::string::npos)
      fault->reason.replace(at, loaded_as.size(), file.filename().string());
    throw InputError("{}: this kernel is damaged. Mend it, or download it again. {}", file.string(),
                     fault->reason);
  }

  /// Runs `action` with these kernels loaded.
  template <class Action>
  [[nodiscard]] std::optional<KernelFault> call(const Action& action) const {
    const std::scoped_lock lock(toolkit().mutex);
    if (toolkit().owner != this) {
      clear_toolkit();
      try {
        for (const Held& kernel : held_) furnish(kernel);
      } catch (const InputError& error) {
        return KernelFault{true, error.what()};
      }
      toolkit().owner = this;
    }
    try {
      action();
    } catch (const std::out_of_range& error) {
      reset_c();
      return KernelFault{true, error.what()};
    }
    return take_fault();
  }

  std::vector<Held> held_;
  std::vector<Segment> segments_;
  SpiceBoolean has_leap_seconds_ = SPICEFALSE;
};

}  // namespace

std::unique_ptr<const KernelSet> load_kernels(const std::vector<Kernel>& kernels) {
  return std::make_unique<const Cspice>(kernels);
}

}  // namespace earthrise::sky
