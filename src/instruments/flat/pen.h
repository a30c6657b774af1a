#pragma once

#include <glm/glm.hpp>
#include <optional>

#include "media/bitmap.h"

struct _cairo;  // NOLINT(bugprone-reserved-identifier): Cairo's own name.

namespace earthrise::instruments {

/// As a screen shows it, with straight alpha.
using Ink = glm::dvec4;
using Points = std::vector<glm::dvec2>;

[[nodiscard]] inline Ink faded(const Ink& ink, double share) { return {glm::dvec3(ink), ink.a * share}; }

/// Shapes text in any script, with the system's fonts, and keeps its outlines. For one thread at a time.
class Fonts {
 public:
  Fonts();
  ~Fonts();

  /// Makes a file's font known, and returns its name; or nothing if it is none.
  [[nodiscard]] std::string add_file(const std::string& file);

 private:
  friend class Pen;
  class Stock;
  [[nodiscard]] Stock& stock();
  std::unique_ptr<Stock> stock_;
};

struct TextStyle {
  /// Of an em.
  double size = 1;
  Ink ink{1};
  /// The point of the text, in shares of it, that lies at its place.
  glm::dvec2 align{0.5};
  /// As Pango describes one, such as "DejaVu Sans Mono Bold".
  std::string font{};
  /// A dark edge, for a background that may be of any colour.
  bool has_halo = false;
};

/// Draws smooth shapes on a clear sheet. It starts in pixels from the top left corner, and its angles are
/// degrees clockwise.
class Pen {
 public:
  /// Brings back the transform and the clip when it ends.
  class Scope {
   public:
    explicit Scope(Pen& pen);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Pen& pen_;
  };

  Pen(Fonts& fonts, glm::ivec2 size);
  ~Pen();
  Pen(const Pen&) = delete;
  Pen& operator=(const Pen&) = delete;

  void transform(const glm::dmat3& outer_from_inner);
  void move(glm::dvec2 origin, double turn = 0, double scale = 1);
  void clip(const Points& polygon);
  /// Keeps only what lies outside it.
  void spare(const Points& polygon);
  /// Of all that is drawn from now on.
  void set_opacity(double opacity) { opacity_ = opacity; }
  [[nodiscard]] double pixels_a_unit() const;

  void line(const Points& points, double width, const Ink& ink, bool is_closed = false);
  void fill(const Points& polygon, const Ink& ink);
  /// Returns its size.
  glm::dvec2 text(glm::dvec2 at, const std::string& words, const TextStyle& style);
  void image(const media::Bitmap& bitmap, glm::dvec2 corner, glm::dvec2 size);

  /// What has been drawn since the last time, cut to where there is any. Absent if there is nothing. Both
  /// start anew, and need all scopes to have ended.
  [[nodiscard]] std::optional<media::Ply> take_ply();
  [[nodiscard]] media::Bitmap take_sheet();

 private:
  void begin();
  void trace(const Points& points);
  void set_ink(const Ink& ink);
  [[nodiscard]] media::Bitmap take(glm::ivec2 corner, glm::ivec2 size);

  Fonts& fonts_;
  glm::ivec2 size_;
  _cairo* cairo_ = nullptr;
  double opacity_ = 1;
};

/// From the top, clockwise.
[[nodiscard]] inline glm::dvec2 toward(double degrees) {
  return {std::sin(glm::radians(degrees)), -std::cos(glm::radians(degrees))};
}
[[nodiscard]] Points box(glm::dvec2 low, glm::dvec2 high, double rounding = 0);
[[nodiscard]] Points arc(glm::dvec2 centre, glm::dvec2 radii, double from = 0, double to = 360);

}  // namespace earthrise::instruments
