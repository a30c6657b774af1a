// Where craters and rocks lie.
#include "terrain/moonscape/moonscape.h"

#include <utility>

#include "core/error.h"
#include "terrain/surface/layers.h"

namespace earthrise::terrain {
namespace {
namespace laws {

/// The laws give craters up to 3.3 km, and rocks up to 12.8 m.
constexpr int crater_octaves = 14;
constexpr int rock_octaves = 9;
constexpr double craters_in_equilibrium = 0.079;

/// The freshest craters have thrown out blocks, from 1/16 to 1/256 of their width. Around the rim those are
/// so many times the usual number, and elsewhere a few less make up for them.
constexpr float blocky_freshness = 0.985F;
constexpr double blocks_at_rim = 10;
constexpr double rocks_between_craters = 0.96;
/// In each octave, unless the crater is listed. With more, one crater would upset a count of some hundreds.
constexpr double most_blocks = 25;

/// How many times the usual number are added so many radii from the middle, where there is 1 at the rim.
double block_share(double radii) { return 1 - std::abs(radii - 1.05) / 0.75; }
/// Its integral, in square diameters.
constexpr double block_area = std::numbers::pi / 2 * 1.05 * 0.75;

/// Metres. A pad that is further from the ground, beyond the width of its bank, is taken for a mistake.
constexpr double tallest_cliff = 200;

/// Within an octave, that share of the craters or of the candidates for rocks is smaller.
double crater_size(double least, double share) { return least / std::sqrt(1 - 0.75 * share); }
double rock_size(double least, double share) { return least / (1 - 0.5 * share); }

/// Rocks in a square metre for each metre of size, times the size squared. Those wider than D cover k exp(-q
/// D) of the ground, with Li and Wu's q of 2018.
double rock_density(double cover, double size) {
  if (cover <= 0) return 0;
  const double q = 0.5648 + 0.01285 / cover;
  return 4 / std::numbers::pi * cover * q * std::exp(-q * size);
}

bool holds(const Cap& area, const glm::dvec3& up) {
  const glm::dvec3 apart = up - area.centre;
  return glm::dot(apart, apart) <= area.angle * area.angle;
}

}  // namespace laws
}  // namespace

// Fresh depths are those of Stopar and others, 2017.
float usual_depth(float diameter, float freshness) {
  const float fresh =
      diameter < 40 ? 0.11F
                    : (diameter < 100 ? 0.13F : (diameter < 200 ? 0.15F : (diameter < 400 ? 0.17F : 0.21F)));
  return diameter * fresh * (0.25F + 0.75F * freshness * freshness);
}

Moonscape::Moonscape(MoonscapePlan plan, std::function<HeightSample(const glm::dvec3&)> measured)
    : plan_(std::move(plan)), measured_(std::move(measured)), shapes_(make_rock_shapes(plan_.rock_models)) {
  Dice dice(plan_.seed);
  crater_seed_ = dice.bits();
  swell_seed_ = dice.bits();
  rock_seed_ = dice.bits();
  for (const Crater& crater : plan_.craters) listed_craters_.add(crater, crater.diameter / smallest_crater);
  for (const Rock& rock : plan_.rocks) listed_rocks_.add(rock, rock.form.diameter / smallest_rock);
  for (const RockShape& shape : shapes_) widest_shape_ = std::max(widest_shape_, shape.radius);
  for (const auto& region : plan_.regions)
    craters_vary_ |= region.abundance.craters != plan_.abundance.craters;
  std::vector<Pad> pads = std::exchange(plan_.pads, {});
  for (Pad& pad : pads) {
    double sum = 0;
    double lowest = INFINITY;
    for (const glm::dvec3& corner : pad.outline.corners()) {
      std::array ground{measured_(corner)};
      lay_over(patch_at(lat_lon_of(corner)), 0, ground);
      sum += ground[0].height;
      lowest = std::min(lowest, ground[0].height);
    }
    const double mean = sum / static_cast<double>(pad.outline.corners().size());
    if (!pad.height) pad.height = mean;
    if (std::abs(*pad.height - mean) > laws::tallest_cliff + pad.bank)
      throw InputError(
          "a pad's height is {:.1f} m, but the ground there is at {:.1f} m. Count it from the Moon's datum, "
          "leave it out, or widen the bank.",
          *pad.height, mean);
    pad_rises_.push_back(pad.berm_height + std::max(*pad.height - lowest, 0.0));
  }
  plan_.pads = std::move(pads);
}

int Moonscape::crater_octaves() const { return std::max(laws::crater_octaves, listed_craters_.octaves()); }

int Moonscape::rock_octaves() const { return std::max(laws::rock_octaves, listed_rocks_.octaves()); }

double Moonscape::reach_of_rocks(int octave) const {
  return smallest_rock * (2 << octave) * rock_reach * widest_shape_;
}

double Moonscape::tallest_works(const Cap& area) const {
  double tallest = 0;
  for (size_t i = 0; i < pad_rises_.size(); ++i) {
    if (extent_of(plan_.pads[i]).touches(area)) tallest = std::max(tallest, pad_rises_[i]);
  }
  return tallest;
}

Abundance Moonscape::abundance_at(const glm::dvec3& up) const {
  for (auto region = plan_.regions.rbegin(); region != plan_.regions.rend(); ++region) {
    if (region->outline.holds(up)) return region->abundance;
  }
  return plan_.abundance;
}

double Moonscape::most_in(const Lot& lot, double Abundance::* kind) const {
  double most = plan_.abundance.*kind;
  for (const auto& [outline, abundance] : plan_.regions) {
    if (abundance.*kind > most && outline.extent().touches(lot.extent())) most = abundance.*kind;
  }
  return most;
}

bool Moonscape::is_cleared(const glm::dvec3& up) const {
  return std::ranges::any_of(plan_.pads, [&](const Pad& pad) {
    return laws::holds(extent_of(pad), up) && pad.outline.distance_to(up) < pad.bank;
  });
}

template <class Take>
void Moonscape::scatter_craters(const Lot& lot, uint64_t seed, const Cap& area, const Take& take) const {
  if (lot.octave >= laws::crater_octaves) return;
  const double least = smallest_crater * (1 << lot.octave);
  const double most = most_in(lot, &Abundance::craters);
  Dice dice = lot.dice(seed);
  for (int left = dice.count(most * laws::craters_in_equilibrium * 0.75 / (least * least) * lot.area());
       left > 0; --left) {
    const glm::dvec3 up = lot.anywhere(dice);
    Dice own(dice.bits());
    if (!laws::holds(area, up)) continue;
    if (own.share() * most < (craters_vary_ ? abundance_at(up).craters : most))
      take(up, static_cast<float>(laws::crater_size(least, own.share())), own);
  }
}

void Moonscape::find_craters(int octave, const Cap& area, std::vector<Crater>& found) const {
  for_each_lot(octave, area, [&](const Lot& lot) {
    scatter_craters(lot, crater_seed_, area, [&](const glm::dvec3& up, float diameter, Dice& dice) {
      const auto freshness = static_cast<float>(dice.share());
      found.push_back({up, diameter, usual_depth(diameter, freshness), freshness,
                       static_cast<uint32_t>(dice.bits()) | 1});
    });
    for (const Crater& crater : listed_craters_.in(lot)) {
      if (laws::holds(area, crater.up)) found.push_back(crater);
    }
  });
}

void Moonscape::find_swells(int octave, const Cap& area, std::vector<Crater>& found) const {
  for_each_lot(octave, area, [&](const Lot& lot) {
    scatter_craters(lot, swell_seed_, area, [&](const glm::dvec3& up, float size, Dice& dice) {
      const auto depth = static_cast<float>(0.07 * size * dice.swing());
      found.push_back({up, 2 * size, depth, 0, static_cast<uint32_t>(dice.bits()) | 1});
    });
  });
}

/// `share_at` gives how many times the law's number lie at a place, up to `most_share`.
template <class Share>
void Moonscape::scatter_rocks(const Lot& lot, Dice dice, double most_share, const Share& share_at,
                              const Cap& area, std::vector<Rock>& found) const {
  if (lot.octave >= laws::rock_octaves) return;
  const double least = smallest_rock * (1 << lot.octave);
  const double most = most_share * laws::rock_density(most_in(lot, &Abundance::rocks), least);
  // Blocks make counts vary, so the rest vary less than by pure chance.
  for (auto left = static_cast<int>(most * 0.5 / least * lot.area() + dice.share()); left > 0; --left) {
    const glm::dvec3 up = lot.anywhere(dice);
    Dice own(dice.bits());
    if (!laws::holds(area, up)) continue;
    const double size = laws::rock_size(least, own.share());
    if (own.share() * most >= share_at(up) * laws::rock_density(abundance_at(up).rocks, size) ||
        is_cleared(up))
      continue;
    const auto turn = static_cast<float>(own.swing() * std::numbers::pi);
    const auto variety = static_cast<uint32_t>(own.bits()) | 1;
    const auto any = static_cast<uint32_t>(own.bits());
    const auto models = static_cast<uint32_t>(plan_.rock_models.size());
    const uint32_t shape = models > 0 ? own_rock_shapes + any % models : any % own_rock_shapes;
    found.push_back({up, {static_cast<float>(size), {std::cos(turn), std::sin(turn)}, variety, shape}});
  }
}

void Moonscape::find_rocks(int octave, const Cap& area, std::vector<Rock>& found) const {
  for_each_lot(octave, area, [&](const Lot& lot) {
    scatter_rocks(
        lot, lot.dice(rock_seed_), laws::rocks_between_craters,
        [](const glm::dvec3&) { return laws::rocks_between_craters; }, area, found);
    for (const Rock& rock : listed_rocks_.in(lot)) {
      if (laws::holds(area, rock.up)) found.push_back(rock);
    }
  });
  std::vector<Crater> craters;
  for (int above = octave + 1; above <= octave + 4; ++above)
    find_craters(above, {area.centre, area.angle + smallest_crater * (2 << above) / moon.equatorial_radius},
                 craters);
  for (const Crater& crater : craters) {
    const Cap ejecta{crater.up, 0.9 * crater.diameter / moon.equatorial_radius};
    if (crater.freshness < laws::blocky_freshness || !ejecta.touches(area)) continue;
    const bool is_listed = crater.variety == 0;
    if (!is_listed &&
        crater.diameter > 0.6F * posts_across_mapped_crater * std::exp2(measured_(crater.up).log_resolution))
      continue;
    const double least = smallest_rock * (1 << octave);
    const double usual = laws::rock_density(abundance_at(crater.up).rocks, 1.4 * least) * 0.5 / least *
                         laws::block_area * crater.diameter * crater.diameter;
    const double at_rim = std::min(laws::blocks_at_rim, is_listed ? HUGE_VAL : laws::most_blocks / usual);
    const auto share_at = [&](const glm::dvec3& up) {
      return at_rim *
             laws::block_share(glm::distance(up, crater.up) * 2 * moon.equatorial_radius / crater.diameter);
    };
    const uint64_t seed = Lot::under(crater.up, 0).dice(rock_seed_).bits();
    for_each_lot(octave, area.angle < ejecta.angle ? area : ejecta,
                 [&](const Lot& lot) { scatter_rocks(lot, lot.dice(seed), at_rim, share_at, area, found); });
  }
}

std::vector<Rock> Moonscape::rocks_in(const Cap& area, double least) const {
  std::vector<Rock> found;
  for (int octave = std::ilogb(std::max(least / smallest_rock, 1.0)); octave < rock_octaves(); ++octave)
    find_rocks(octave, area, found);
  if (least > smallest_rock)
    std::erase_if(found, [&](const Rock& rock) { return rock.form.diameter < least; });
  return found;
}

}  // namespace earthrise::terrain
