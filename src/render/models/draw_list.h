#pragma once

#include <functional>

#include "render/models/figures.h"
#include "render/pass.h"

namespace earthrise::render {

struct CustomMaterial;
struct LiveTexture;

/// What instance.glsl reads: instances, influences and vertices; and then what baked.glsl does.
[[nodiscard]] std::vector<gpu::VertexStream> model_streams(bool with_normals, bool with_baked_light = false);

/// Collects pieces of figures, and draws all that are alike in one call.
class DrawList {
 public:
  /// The two sides of a lit model hold different light, so each is drawn by itself.
  enum class Sides : uint8_t { as_material, backs, fronts };

  /// All that the instances of one draw share, in the order in which draws are sorted.
  struct Kind {
    /// Lower ones are drawn first.
    int rank = 0;
    /// Null for the usual shaders.
    CustomMaterial* custom = nullptr;
    Features features = 0;
    uint32_t model = 0;
    const model::Batch* batch = nullptr;
    int detail = 0;
    model::Shading shading = model::Shading::pbr;
    uint32_t shadow_windows = 0;
    Style style = Style::plain;
    Sides sides = Sides::as_material;
    /// In place of the material's colour texture; may be null.
    const LiveTexture* picture = nullptr;

    auto operator<=>(const Kind&) const = default;
  };

  /// Starts a figure, whose pieces follow. It must outlive this.
  void begin(const Figure& figure, uint32_t label = 0, glm::vec2 clearance = {});
  /// Gives the figure its bounced light, and returns the features for that.
  Features add_bounced_light();
  /// Fills in the kind's model, batch and detail, and the features that its joints and its look need.
  void add(const Figure::Piece& piece, Kind kind);

  /// `use` binds the pipeline for a kind, and `dress` all that a draw's material needs. Returns the
  /// triangles drawn.
  size_t draw(gpu::Commands& commands, const std::function<void(const Kind&)>& use,
              const std::function<void(const Kind&, const StoredMaterial&)>& dress);

 private:
  friend std::vector<gpu::VertexStream> model_streams(bool with_normals, bool with_baked_light);

  struct Instance {
    glm::mat3x4 offset_from_model;
    /// As terrain_shadows.h has it.
    glm::vec2 clearance;
    /// In a picture, its place in EntityAir's table.
    uint32_t label;
    /// 0 while it is at rest.
    uint32_t first_joint;
    /// Pairs of half floats: its Look's colour, opacity and gloss, and 1 if the colour replaces others.
    glm::uvec3 look;
    /// Among the joints, as baked.glsl reads it; 0 for none.
    uint32_t first_of_bounced = 0;
  };

  struct Entry {
    Kind kind;
    const StoredModel* model;
    uint32_t instance;
  };

  const Figure* figure_ = nullptr;
  std::vector<Instance> instances_;
  std::vector<Entry> entries_;
  std::vector<glm::mat3x4> joints_{glm::mat3x4(1)};
};

}  // namespace earthrise::render
