#include "instruments/conformal/projector.h"

namespace earthrise::instruments {

std::optional<glm::dvec2> pixel_in(const optics::View& view, const glm::dvec3& offset) {
  const glm::dvec3 seen = glm::conjugate(view.eye.parent_from_body) * offset;
  const auto& [left, right, bottom, top] = view.frustum;
  if (!(seen.x > 0)) return {};
  return glm::dvec2((seen.y / seen.x - left) / (right - left) * view.width,
                    (seen.z / seen.x + top) / (top - bottom) * view.height);
}

glm::dvec4 Projector::margins(const glm::dvec3& offset) const {
  const glm::dvec3 seen = glm::conjugate(view_.eye.parent_from_body) * offset;
  const auto& [left, right, bottom, top] = view_.frustum;
  return {seen.y - (2 * left - right) * seen.x, (2 * right - left) * seen.x - seen.y,
          -seen.z - (2 * bottom - top) * seen.x, (2 * top - bottom) * seen.x + seen.z};
}

// After Sutherland and Hodgman.
Points Projector::polygon(const Offsets& corners) const {
  Offsets kept = corners;
  for (int edge = 0; edge < 4; ++edge) {
    const Offsets before = std::exchange(kept, {});
    for (size_t n = 0; n < before.size(); ++n) {
      const glm::dvec3& next = before[(n + 1) % before.size()];
      const double here = margins(before[n])[edge];
      const double there = margins(next)[edge];
      if (here > 0) kept.push_back(before[n]);
      if ((here > 0) != (there > 0)) kept.push_back(glm::mix(before[n], next, here / (here - there)));
    }
  }
  Points points;
  for (const glm::dvec3& corner : kept) {
    if (const auto pixel = pixel_in(view_, corner)) points.push_back(*pixel);
  }
  return points;
}

void Projector::line(const Offsets& points, double width, const Ink& ink) const {
  Points run;
  for (size_t n = 0; n + 1 < points.size(); ++n) {
    const glm::dvec4 here = margins(points[n]);
    const glm::dvec4 there = margins(points[n + 1]);
    double from = 0;
    double to = 1;
    for (int edge = 0; edge < 4; ++edge) {
      const double crossing = here[edge] / (here[edge] - there[edge]);
      if (here[edge] <= 0) from = std::max(from, there[edge] > 0 ? crossing : 1);
      if (there[edge] <= 0) to = std::min(to, here[edge] > 0 ? crossing : 0);
    }
    if (from > 0 && !run.empty()) pen_.line(std::exchange(run, {}), width, ink);
    for (const double share : {from, to}) {
      const auto pixel = pixel_in(view_, glm::mix(points[n], points[n + 1], share));
      if (pixel && from < to && (share == to || run.empty())) run.push_back(*pixel);
    }
  }
  if (!run.empty()) pen_.line(run, width, ink);
}

bool Projector::move_to(const glm::dvec3& direction, const glm::dvec3& right, double degrees) const {
  constexpr double step = 1e-4;
  const glm::dvec3 ahead = glm::normalize(direction);
  if (!glm::all(glm::greaterThan(margins(ahead), glm::dvec4(0)))) return false;
  const glm::dvec3 down = glm::normalize(glm::cross(ahead, right));
  const glm::dvec2 origin = pixel_in(view_, ahead).value_or(glm::dvec2(0));
  const auto along = [&](const glm::dvec3& way) {
    return glm::dvec3(
        (pixel_in(view_, ahead + step * way).value_or(origin) - origin) * (glm::radians(degrees) / step), 0);
  };
  pen_.transform({along(glm::cross(down, ahead)), along(down), {origin, 1}});
  return true;
}

}  // namespace earthrise::instruments
