#pragma once
// Hapke's reflectance in doubles and angles, as chapters 8, 9 and 12 of his book of 2012 give it. It uses no
// product code.

#include <algorithm>
#include <cmath>
#include <numbers>

namespace earthrise::testing {

/// Radians of incidence, emergence and phase.
inline double bidirectional_reflectance(double i, double e, double g) {
  using std::cos, std::sin, std::tan, std::exp, std::pow, std::numbers::pi;
  const double w = 0.32357, b = 0.23955, c = 0.30452, surge = 1.80238, h = 0.07145, theta = 23.4 * pi / 180;
  const double k = -std::log(1 - 1.209 * pow(0.3, 2.0 / 3)) / (1.209 * pow(0.3, 2.0 / 3));
  const double p = (1 + c) / 2 * (1 - b * b) / pow(1 - 2 * b * cos(g) + b * b, 1.5) +
                   (1 - c) / 2 * (1 - b * b) / pow(1 + 2 * b * cos(g) + b * b, 1.5);
  const double r0 = (1 - std::sqrt(1 - w)) / (1 + std::sqrt(1 - w));
  const auto chandrasekhar = [&](double x) {
    return 1 / (1 - w * x * (r0 + (1 - 2 * r0 * x) / 2 * std::log((1 + x) / x)));
  };

  const double psi = std::acos(std::clamp((cos(g) - cos(i) * cos(e)) / (sin(i) * sin(e)), -1.0, 1.0));
  const double chi = 1 / std::sqrt(1 + pi * pow(tan(theta), 2));
  const auto e1 = [&](double y) { return exp(-2 / pi / tan(theta) / tan(y)); };
  const auto e2 = [&](double y) { return exp(-1 / pi / pow(tan(theta) * tan(y), 2)); };
  const auto eta = [&](double y) { return chi * (cos(y) + sin(y) * tan(theta) * e2(y) / (2 - e1(y))); };
  const double half = pow(sin(psi / 2), 2);
  const double f = exp(-2 * tan(psi / 2));
  const double below = i <= e ? 2 - e1(e) - psi / pi * e1(i) : 2 - e1(i) - psi / pi * e1(e);
  const double mu0 =
      chi * (cos(i) +
             sin(i) * tan(theta) * (i <= e ? cos(psi) * e2(e) + half * e2(i) : e2(i) - half * e2(e)) / below);
  const double mu =
      chi * (cos(e) +
             sin(e) * tan(theta) * (i <= e ? e2(e) - half * e2(i) : cos(psi) * e2(i) + half * e2(e)) / below);
  const double s =
      mu / eta(e) * cos(i) / eta(i) * chi / (1 - f + f * chi * (i <= e ? cos(i) / eta(i) : cos(e) / eta(e)));
  return k * w / (4 * pi) * mu0 / (mu0 + mu) *
         (p * (1 + surge / (1 + tan(g / 2) / h)) + chandrasekhar(mu0 / k) * chandrasekhar(mu / k) - 1) * s;
}

/// Radiance for unit illuminance, scaled to a normal albedo of 1. It takes the angles' cosines.
inline double hapke_reference(double cos_light, double cos_eye, double cos_phase) {
  const auto angle = [](double cosine) { return std::max(std::acos(std::clamp(cosine, -1.0, 1.0)), 1e-7); };
  return bidirectional_reflectance(angle(cos_light), angle(cos_eye), angle(cos_phase)) /
         (std::numbers::pi * bidirectional_reflectance(1e-7, 1e-7, 0));
}

}  // namespace earthrise::testing
