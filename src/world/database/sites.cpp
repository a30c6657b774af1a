#include "world/database/sites.h"

#include "core/error.h"
#include "model/finish.h"
#include "model/posture.h"
#include "world/database/pager.h"

namespace earthrise::world::database {
namespace {

/// The vertices nearest to the points of a level lattice.
std::vector<glm::dvec3> spots_over(const model::Model& model, double radius) {
  constexpr int side = 3;
  static_assert(side * side < ids_per_piece);
  std::vector<glm::dvec3> spots(size_t{side} * side, glm::dvec3(1e30));
  const std::vector<glm::dmat4> model_from_node = model::node_transforms(model);
  for (size_t n = 0; n < model.nodes.size(); ++n) {
    for (const int mesh : model.nodes[n].meshes) {
      for (const model::Vertex& vertex : model.meshes[mesh].vertices) {
        const glm::dvec3 point = model_from_node[n] * glm::dvec4(vertex.position, 1);
        for (int i = 0; i < side * side; ++i) {
          const glm::dvec2 aim = glm::dvec2(glm::ivec2(i % side, i / side) - side / 2) * (0.6 * radius);
          const auto miss = [&](glm::dvec2 spot) { return glm::dot(spot - aim, spot - aim); };
          if (miss(point) < miss(spots[i])) spots[i] = point;
        }
      }
    }
  }
  std::erase(spots, glm::dvec3(1e30));
  return spots;
}

/// The renderer thins out other meshes with distance, which would let the terrain through.
void mark_likely_ground(model::Model& model) {
  for (model::Mesh& mesh : model.meshes) {
    double level = 0;
    double whole = 0;
    for (size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
      const auto at = [&](size_t k) { return glm::dvec3(mesh.vertices[mesh.indices[i + k]].position); };
      const glm::dvec3 area = glm::cross(at(1) - at(0), at(2) - at(0));
      level -= area.z;
      whole += glm::length(area);
    }
    mesh.is_ground |= std::abs(level) > whole / 2;
  }
}

}  // namespace

Slot slot_for(const Facts& facts, const glm::dmat4& database_from_file, const Placement& placement) {
  return {sphere_around(facts.extent, database_from_file, placement), facts.has_lights};
}

std::shared_ptr<Site> SiteMaker::make(const Site* parent, size_t slot) {
  const Catalogue& catalogue = database_->catalogue();
  const std::string key = parent != nullptr ? parent->piece->branches[slot].key : catalogue.master_key;
  const std::filesystem::path& file = catalogue.entries.at(key).file;
  try {
    if (parent == nullptr) {
      model::TextureShelf* shelf = reads_textures_ ? &textures_ : nullptr;
      return place(
          {key, &catalogue.master(), [&] { return model::openflight::read_database_file(file, shelf); }});
    }
    const Piece& piece = *parent->piece;
    const Branch& branch = piece.branches[slot];
    return place({key, branch.facts, piece.readers[slot],
                  database_->placement().for_reference(parent->database_from_file * branch.file_from_branch),
                  std::max(parent->nearest, piece.nearest[slot])});
  } catch (const InputError& error) {
    log_.warn_once(file.string(), fmt::format("{} is drawn without a part. {}",
                                              database_->source().path.string(), error.what()));
    return nullptr;
  }
}

std::shared_ptr<Site> SiteMaker::place(const Order& order) {
  const Placement& placement = database_->placement();
  auto site = std::make_shared<Site>();
  site->database_from_file = order.database_from_file;
  site->nearest = order.nearest;
  if (const std::optional<Stand> stand = stand_of(*order.facts, order.database_from_file, placement)) {
    site->piece = object_for(order, *stand);
    site->pose = stand->pose;
  } else {
    site->piece = make_piece(order.read(), order, [&](model::Model& model) {
      site->pose = bend(model, order.database_from_file, placement, order.nearest);
      mark_likely_ground(model);
    });
  }
  site->slots.reserve(site->piece->branches.size());
  for (const Branch& branch : site->piece->branches) {
    site->slots.push_back(
        slot_for(*branch.facts, placement.for_reference(order.database_from_file * branch.file_from_branch),
                 placement));
  }
  site->ticket = ticket_for(sizeof(Site) + site->slots.size() * sizeof(Slot));
  return site;
}

std::shared_ptr<const Piece> SiteMaker::object_for(const Order& order, const Stand& stand) {
  const glm::dmat3 stretch(stand.body_from_file);
  std::weak_ptr<const Piece>& shared =
      objects_[order.key + std::string(reinterpret_cast<const char*>(&stretch), sizeof stretch)];
  if (auto piece = shared.lock()) return piece;

  std::shared_ptr<const DatabaseFile> file = object_files_[order.key].lock();
  if (!file) object_files_[order.key] = file = std::make_shared<const DatabaseFile>(order.read());
  const std::shared_ptr<Piece> piece = make_piece(*file, order, [&](model::Model& model) {
    model::transform_model(model, stand.body_from_file);
    for (model::LightPoint& point : model.light_points) {
      point.lobe.ahead = glm::normalize(point.lobe.ahead);
      point.lobe.up = glm::normalize(point.lobe.up);
    }
    model::complete_meshes(model);
  });
  // It may yet be wanted at another size.
  piece->tickets.insert(piece->tickets.end(), {file, ticket_for(geometry_bytes(file->model))});
  shared = piece;
  return piece;
}

std::shared_ptr<Piece> SiteMaker::make_piece(DatabaseFile file, const Order& order,
                                             const std::function<void(model::Model&)>& shape) {
  model::Model& model = file.model;
  for (const std::string& warning : model.warnings) {
    if (database_->catalogue().warns_of(warning)) continue;
    log_.warn_once(
        warning, fmt::format("{}: {}", database_->catalogue().entries.at(order.key).file.string(), warning));
  }
  auto piece = std::make_shared<Piece>();
  piece->branches = branches_of(file, *order.facts, database_->catalogue());
  const std::vector<Standing> standings = standings_of(model, 0);
  std::vector<int> nodes;
  for (const Branch& branch : piece->branches) {
    model::openflight::Reference& reference = file.references[branch.index];
    nodes.push_back(reference.node);
    piece->readers.push_back(std::move(reference.read));
    piece->nearest.push_back(standings[reference.node].nearest);
  }
  shape(model);
  piece->gates = make_gates(model, nodes);
  piece->tickets.push_back(ticket_for(geometry_bytes(model)));
  if (model.meshes.empty() && model.light_points.empty()) return piece;

  for (const model::Material& material : model.materials) {
    const media::Image* image = material.texture.get();
    if (image == nullptr) continue;
    Ticket ticket = texture_tickets_[image].lock();
    if (!ticket)
      texture_tickets_[image] = ticket =
          ticket_for(image->rgba.size() + (image->blocks ? image->blocks->bytes.size() : 0));
    piece->tickets.push_back(std::move(ticket));
  }
  piece->radius = model::reach_of(model);
  constexpr double wide_from = 200;
  if (piece->radius > wide_from) piece->spots = spots_over(model, piece->radius);
  for (const model::LightPoint& point : model.light_points)
    piece->radius = std::max(piece->radius, glm::length(point.position) + point.size);
  piece->model = std::make_shared<const model::Model>(std::move(model));
  return piece;
}

Ticket SiteMaker::ticket_for(size_t bytes) {
  bytes_ += bytes;
  return {&bytes_, [bytes](std::atomic<size_t>* total) { *total -= bytes; }};
}

}  // namespace earthrise::world::database
