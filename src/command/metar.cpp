#include "command/metar.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <regex>
#include <utility>

#include "command/units.h"
#include "core/error.h"
#include "core/text.h"

namespace earthrise::command {
namespace {
namespace reporting {

constexpr double statute_mile = 1609.344;
/// For a report that says only "10 km or more".
constexpr double good_visibility = 30e3;
constexpr size_t longest_report = 2000;
constexpr int fog_layer = 0;

double number_in(const std::ssub_match& part) {
  const std::string text = part;
  return text.starts_with('m') ? -std::stod(text.substr(1)) : std::stod(text);
}

/// A report gives neither the type nor the thickness, so they are those usual for the height and cover.
std::pair<CloudType, double> cloud_at(double height, double cover, const std::string& kind) {
  const bool is_sheet = cover > 0.5;
  if (kind == "cb") return {CLOUD_TYPE_CUMULONIMBUS, 8000};
  if (kind == "tcu") return {CLOUD_TYPE_CUMULUS, 3000};
  if (height >= 6000) return {is_sheet ? CLOUD_TYPE_CIRROSTRATUS : CLOUD_TYPE_CIRRUS, 500};
  if (height >= 2000) return {is_sheet ? CLOUD_TYPE_ALTOSTRATUS : CLOUD_TYPE_ALTOCUMULUS, 500};
  if (!is_sheet) return {CLOUD_TYPE_CUMULUS, 800};
  return {height < 300 ? CLOUD_TYPE_STRATUS : CLOUD_TYPE_STRATOCUMULUS, 500};
}

/// The Magnus form, with the constants of Alduchov and Eskridge (1996), but for a factor.
double saturation_at(double celsius) { return std::exp(17.625 * celsius / (celsius + 243.04)); }

struct Cloud {
  std::string group;
  /// Metres over the station.
  double height;
  double cover;
  /// "cb", "tcu" or anything else.
  std::string kind;

  /// How much a pilot would miss it.
  [[nodiscard]] double weight() const { return kind == "cb" || kind == "tcu" ? 1 + cover : cover; }
};

/// Removes and returns the one that matters least. The ceiling, which is the lowest to cover half, stays.
Cloud take_least(std::vector<Cloud>& clouds) {
  const auto ceiling = std::ranges::find_if(clouds, [](const Cloud& it) { return it.cover > 0.5; });
  const auto least = std::ranges::min_element(clouds, {}, [&](const Cloud& it) {
    return std::tuple(&it == std::to_address(ceiling), it.weight(), -it.height);
  });
  Cloud taken = std::move(*least);
  clouds.erase(least);
  return taken;
}

class Reader {
 public:
  explicit Reader(double elevation) : elevation_(elevation) {}

  /// Returns whether it was understood.
  bool take(const std::string& written) {
    const std::string group = to_lower(written);
    const bool may_name_station = std::exchange(is_first_, is_first_ && is(group, "metar|speci|cor"));
    return take_wind(group) || take_visibility(group) || take_runway_range(group) || take_phenomena(group) ||
           take_cloud(group, written) || take_air(group) ||
           (may_name_station && is(group, "[a-z][a-z0-9]{3}")) ||
           // The heading, the wind's range, what is past, and what an automatic station could not observe.
           is(group,
              R"(metar|speci|cor|cc[a-z]|auto|\d{6}z|\d{3}v\d{3}|re([a-z]{2}){1,3}|[qa]?/+(kt|mps|sm)?)");
  }

  [[nodiscard]] bool has_weather() const {
    return is_clear_ || !clouds_.empty() || weather_.ByteSizeLong() > 0;
  }

  Weather finish(std::vector<std::string>& warnings) && {
    while (std::ssize(clouds_) > most_clouds)
      warnings.push_back(fmt::format("the METAR's cloud {} is left out, as at most {} layers are drawn.",
                                     quote(take_least(clouds_).group), most_clouds));
    for (int number = 0; const Cloud& cloud : clouds_) add_cloud(++number, cloud);
    auto& layers = *weather_.mutable_layer();
    if (has_thunder_) {
      auto cloud = std::ranges::find(layers, CLOUD_TYPE_CUMULONIMBUS, &WeatherLayer::cloud_type);
      if (cloud == layers.end()) cloud = std::ranges::find(layers, 1, &WeatherLayer::number);
      if (cloud != layers.end()) cloud->set_lightning(true);
    }
    return std::move(weather_);
  }

 private:
  /// Leaves its parts in `parts_`.
  bool is(const std::string& group, const std::string& pattern) {
    return std::regex_match(group, parts_, patterns_.try_emplace(pattern, pattern).first->second);
  }

  WeatherLayer& layer(int number) {
    auto& layers = *weather_.mutable_layer();
    const auto found = std::ranges::find(layers, number, &WeatherLayer::number);
    WeatherLayer& layer = found == layers.end() ? *layers.Add() : *found;
    layer.set_number(number);
    layer.set_on(true);
    return layer;
  }

  bool take_wind(const std::string& group) {
    if (!is(group, R"(([0-2]\d\d|3[0-5]\d|360|vrb)p?(\d{2,3})(?:gp?\d{2,3})?(kt|mps|kmh))")) return false;
    const double unit = parts_[3] == "kt" ? 1852.0 / 3600 : parts_[3] == "kmh" ? 1 / 3.6 : 1;
    weather_.set_wind_speed(unit * number_in(parts_[2]));
    if (parts_[1] != "vrb") weather_.set_wind_from(number_in(parts_[1]));
    return true;
  }

  bool take_visibility(const std::string& group) {
    double metres = 0;
    if (is(group, "cavok|9999(ndv)?|p6sm|10sm")) {
      metres = good_visibility;
    } else if (is(group, R"((\d{4})(?:ndv|[ns]?[ew]?))")) {
      metres = number_in(parts_[1]);
    } else if (is(group, R"([mp]?(\d{1,3})(sm|km))")) {
      metres = number_in(parts_[1]) * (parts_[2] == "km" ? 1000 : statute_mile);
    } else if (is(group, R"(m?(?:(\d) ?)?(\d)/([248]|16)sm)")) {
      metres = statute_mile *
               ((parts_[1].matched ? number_in(parts_[1]) : 0) + number_in(parts_[2]) / number_in(parts_[3]));
    } else {
      return false;
    }
    // The first prevails, and a second is the least in some direction. Zero stands for less than 50 m.
    if (!weather_.has_visibility()) weather_.set_visibility(std::max(metres, 25.0));
    return true;
  }

  /// The least of all runways, and of any range.
  bool take_runway_range(const std::string& group) {
    if (!is(group, R"(r\d\d[lcr]?/([mp]?)(\d{4})(?:v[mp]?\d{4})?(ft)?/?[udn]?)")) return false;
    const double metres =
        std::max(number_in(parts_[2]) * (parts_[3].matched ? metres_per(UNIT_FT) : 1), 25.0);
    if (parts_[1] != "p" && (!weather_.has_rvr() || metres < weather_.rvr())) weather_.set_rvr(metres);
    return true;
  }

  bool take_phenomena(const std::string& group) {
    if (!is(group,
            "([-+]|vc)?(mi|bc|pr|dr|bl|sh|ts|fz)?((?:dz|ra|sn|sg|ic|pl|gr|gs|up|br|fg|fu|va|du|sa|hz|py|"
            "po|sq|fc|ss|ds){0,4})") ||
        (!parts_[2].matched && parts_[3].length() == 0))
      return false;
    has_thunder_ |= parts_[2] == "ts";
    if (parts_[1] == "vc") return true;
    const std::map<std::string, int> layers{{"dz", 4}, {"ra", 4}, {"up", 4}, {"sn", 5}, {"sg", 5},
                                            {"ic", 5}, {"pl", 6}, {"gr", 7}, {"gs", 7}, {"sa", 8},
                                            {"ss", 8}, {"du", 9}, {"ds", 9}};
    const std::string codes = parts_[3];
    for (size_t at = 0; at < codes.size(); at += 2) {
      const std::string code = codes.substr(at, 2);
      if (code == "fg") add_fog(parts_[2] == "mi", parts_[2] == "bc" || parts_[2] == "pr");
      if (!layers.contains(code)) continue;
      WeatherLayer& falling = layer(layers.at(code));
      const int severity = code == "dz" || parts_[1] == "-" ? 1 : parts_[1] == "+" ? 5 : 3;
      falling.set_severity(std::max(falling.severity(), severity));
    }
    return true;
  }

  void add_fog(bool is_shallow, bool is_patchy) {
    WeatherLayer& fog = layer(fog_layer);
    fog.set_base(elevation_);
    fog.set_thickness(is_shallow ? 2 : 100);
    fog.set_coverage(is_patchy ? 0.5 : 1);
  }

  bool take_cloud(const std::string& group, const std::string& written) {
    if (is(group, "skc|clr|nsc|ncd|nsw|vv///")) return is_clear_ = true;
    if (!is(group, R"((few|sct|bkn|ovc|vv)(\d{3})(cb|tcu|///)?)")) return false;
    const double eighths = parts_[1] == "few" ? 1.5 : parts_[1] == "sct" ? 3.5 : parts_[1] == "bkn" ? 6 : 8;
    clouds_.push_back({written, 100 * metres_per(UNIT_FT) * number_in(parts_[2]), eighths / 8, parts_[3]});
    return true;
  }

  void add_cloud(int number, const Cloud& reported) {
    const auto [type, thickness] = cloud_at(reported.height, reported.cover, reported.kind);
    WeatherLayer& cloud = layer(number);
    cloud.set_cloud_type(type);
    cloud.set_base(elevation_ + reported.height);
    cloud.set_thickness(thickness);
    cloud.set_coverage(reported.cover);
  }

  bool take_air(const std::string& group) {
    if (is(group, R"((m?\d\d)/(?:(m?\d\d)|//)?)")) {
      weather_.set_temperature(number_in(parts_[1]));
      if (parts_[2].matched)
        weather_.set_humidity(
            std::min(saturation_at(number_in(parts_[2])) / saturation_at(weather_.temperature()), 1.0));
      return true;
    }
    if (!is(group, R"(([qa])(\d{4}))")) return false;
    // Hectopascals, or hundredths of an inch of mercury.
    weather_.set_pressure(number_in(parts_[2]) * (parts_[1] == "q" ? 100 : 33.8639));
    return true;
  }

  double elevation_;
  std::map<std::string, std::regex> patterns_;
  std::smatch parts_;
  Weather weather_;
  std::vector<Cloud> clouds_;
  bool is_first_ = true;
  bool is_clear_ = false;
  bool has_thunder_ = false;
};

/// Up to the trend or the remarks. Whole miles stay with their fraction.
std::vector<std::string> groups_of(std::string report) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  for (size_t at = 0; (at = report.find(no_break_space, at)) != std::string::npos;)
    report.replace(at, no_break_space.size(), " ");
  constexpr std::array<std::string_view, 4> ends{"rmk", "nosig", "tempo", "becmg"};
  std::vector<std::string> groups;
  for (const std::string_view word : split(trim(report), " \t\r\n=$")) {
    const std::string lower = to_lower(word);
    if (std::ranges::count(ends, lower) > 0) break;
    if (!groups.empty() && groups.back().size() == 1 && lower.ends_with("sm")) {
      groups.back().append(" ").append(word);
    } else if (!word.empty()) {
      groups.emplace_back(word);
    }
  }
  return groups;
}

}  // namespace reporting
}  // namespace

Metar read_metar(std::string_view report, double elevation) {
  if (report.size() > reporting::longest_report)
    throw InputError("a METAR has at most {} characters. Give one report.", reporting::longest_report);
  reporting::Reader reader(elevation);
  std::vector<std::string> warnings;
  for (const std::string& group : reporting::groups_of(std::string(report))) {
    if (!reader.take(group))
      warnings.push_back(
          fmt::format("the METAR's group {} is not understood, and is skipped.", quote(group)));
  }
  if (!reader.has_weather())
    throw InputError("the METAR {} tells of no weather. Write one such as \"24012KT 4000 RA BKN012\".",
                     quote(report));
  Weather weather = std::move(reader).finish(warnings);
  return {std::move(weather), std::move(warnings)};
}

}  // namespace earthrise::command
