#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text.h"

// Small scenes and results, as OpenModelica writes them.
namespace earthrise::testing {

struct MatResult {
  std::vector<double> times{0, 1};
  /// One value makes a constant. Each also gets a negated alias, `minus.NAME`.
  std::vector<std::pair<std::string, std::vector<double>>> variables;
  bool is_transposed = true;
  bool is_single = false;

  [[nodiscard]] std::string bytes() const {
    using Table = std::vector<std::vector<double>>;
    const auto text = [](std::string word) {
      word.resize(24, ' ');
      return std::vector<double>(word.begin(), word.end());
    };
    Table names{text("time")};
    Table places{{0, 1, 0, -1}};
    Table constants{{times.front()}, {times.back()}};
    Table samples(times.size());
    for (size_t n = 0; n < times.size(); ++n) samples[n] = {times[n]};
    for (const auto& [name, values] : variables) {
      Table& block = values.size() == 1 ? constants : samples;
      for (size_t n = 0; n < block.size(); ++n) block[n].push_back(values[n % values.size()]);
      for (const double sign : {1, -1}) {
        names.push_back(text(sign < 0 ? "minus." + name : name));
        places.push_back({values.size() == 1 ? 1.0 : 2.0, sign * static_cast<double>(block[0].size()), 0, 0});
      }
    }
    std::string file;
    const auto put = [&](auto number) { file.append(reinterpret_cast<const char*>(&number), sizeof number); };
    const auto add = [&](const std::string& name, int type, const Table& table, bool as_columns) {
      const size_t rows = as_columns ? table[0].size() : table.size();
      const size_t count = table.size() * table[0].size();
      for (const size_t field : {static_cast<size_t>(type), rows, count / rows, size_t{0}, name.size() + 1})
        put(static_cast<int32_t>(field));
      file += name + '\0';
      for (size_t n = 0; n < count; ++n) {
        const double value = as_columns ? table[n / rows][n % rows] : table[n % rows][n / rows];
        if (type == 0) put(value);
        if (type == 10) put(static_cast<float>(value));
        if (type == 20) put(static_cast<int32_t>(value));
        if (type == 51) put(static_cast<char>(value));
      }
    };
    add("Aclass", 51,
        {text("Atrajectory"), text("1.1"), text(""), text(is_transposed ? "binTrans" : "binNormal")}, false);
    add("name", 51, names, is_transposed);
    add("dataInfo", 20, places, is_transposed);
    add("data_1", is_single ? 10 : 0, constants, is_transposed);
    add("data_2", is_single ? 10 : 0, samples, is_transposed);
    return file;
  }
};

/// Each field is numbers, names and elements, with blanks between them.
using VisualFields = std::map<std::string, std::string>;

inline std::string fields_xml(VisualFields fields) {
  fields.insert({{"T", "1 0 0 0 1 0 0 0 1"}, {"r", "0 0 0"}, {"color", "255 0 0"}, {"specCoeff", "0.5"}});
  std::string xml;
  for (const auto& [name, words] : fields) {
    std::string scalars;
    for (const std::string_view word : split(words, " ")) {
      scalars += word[0] == '<' ? std::string(word)
                                : fmt::format("<{0}>{1}</{0}>", parse_number(word) ? "exp" : "cref", word);
    }
    xml += fmt::format("<{0}>{1}</{0}>", name, scalars);
  }
  return xml;
}

inline std::string shape_xml(const std::string& name, const std::string& type, VisualFields fields = {}) {
  fields.insert({{"r_shape", "0 0 0"},
                 {"lengthDir", "1 0 0"},
                 {"widthDir", "0 1 0"},
                 {"length", "1"},
                 {"width", "0.2"},
                 {"height", "0.1"},
                 {"extra", "0"}});
  return fmt::format("<shape><ident>{}</ident><type>{}</type>{}</shape>\n", name, type,
                     fields_xml(std::move(fields)));
}

inline std::string vector_xml(const std::string& name, const std::string& coordinates,
                              const std::string& quantity, const std::string& head_at_origin,
                              const std::string& two_headed) {
  return fmt::format("<vector><ident>{}</ident>{}</vector>\n", name,
                     fields_xml({{"coordinates", coordinates},
                                 {"quantity", "<enum>" + quantity + "</enum>"},
                                 {"headAtOrigin", "<bconst>" + head_at_origin + "</bconst>"},
                                 {"twoHeadedArrow", "<bconst>" + two_headed + "</bconst>"}}));
}

inline std::string visual_xml(const std::string& parts) {
  return "<visualization>\n" + parts + "</visualization>\n";
}

}  // namespace earthrise::testing
