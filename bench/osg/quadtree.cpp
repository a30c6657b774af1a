#include "bench/osg/quadtree.h"

#include <map>
#include <mutex>
#include <osg/PagedLOD>
#include <osgDB/Callbacks>
#include <osgDB/Options>

#include "bench/osg/tile_geometry.h"
#include "terrain/raster/pyramid.h"
#include "terrain/tiles/tile_builder.h"

namespace earthrise::bench {
namespace {

using terrain::TileKey;

struct Skin {
  TileKey key;
  bool has_finer;
  osg::ref_ptr<osg::StateSet> state;
};
using SkinPtr = std::shared_ptr<const Skin>;

/// Child 0 is the tile, and child 1 the group of its four children.
class TileNode : public osg::PagedLOD {
 public:
  TileNode(const terrain::TileShape& shape, size_t triangles, Cull& cull)
      : shape_(shape), triangles_(triangles), cull_(cull) {}

  void traverse(osg::NodeVisitor& visitor) override {
    if (visitor.getVisitorType() == osg::NodeVisitor::CULL_VISITOR) {
      const double distance = cull_.judge->distance_to(shape_);
      if (!cull_.judge->may_see(shape_, distance)) return;
      const double shortfall = cull_.judge->shortfall(shape_, distance);
      const bool split = shortfall > 1;
      setRange(0, 0, split ? 0 : FLT_MAX);
      setRange(1, 0, split ? FLT_MAX : 0);
      setPriorityOffset(1, static_cast<float>(shortfall));
      if (!split || getNumChildren() < 2) {
        ++cull_.tiles;
        cull_.triangles += triangles_;
        cull_.missing += split ? 1 : 0;
      }
    }
    PagedLOD::traverse(visitor);
  }

 private:
  terrain::TileShape shape_;
  size_t triangles_;
  Cull& cull_;
};

/// Safe from any thread.
class TileMaker : public std::enable_shared_from_this<TileMaker> {
 public:
  TileMaker(std::shared_ptr<const terrain::Ground> ground, const terrain::Detail& detail,
            const PeerTuning& tuning, Cull& cull)
      : ground_(std::move(ground)), detail_(detail), tuning_(tuning), cull_(cull) {
    for (int density = 0; density <= tuning.density; ++density) grids_.push_back(grid_triangles(density));
  }

  /// `skin` is the parent's, or null for a face of the cube.
  osg::ref_ptr<osg::Node> make(const TileKey& key, SkinPtr skin);

 private:
  [[nodiscard]] terrain::Tile build(const TileKey& key, bool with_textures) const {
    terrain::Reading reading;
    return terrain::build_tile(*ground_, key, with_textures, detail_, reading);
  }
  static SkinPtr skin_of(const terrain::Tile& tile) {
    return std::make_shared<Skin>(tile.shape.key, tile.shape.finer_textures, textured_state(*tile.textures));
  }
  SkinPtr shared_skin(const TileKey& key) {
    const std::scoped_lock lock(mutex_);
    SkinPtr skin = skins_[key].lock();
    if (!skin) skins_[key] = skin = skin_of(build(key, true));
    return skin;
  }

  std::shared_ptr<const terrain::Ground> ground_;
  terrain::Detail detail_;
  PeerTuning tuning_;
  Cull& cull_;
  std::vector<osg::ref_ptr<osg::DrawElementsUShort>> grids_;
  std::mutex mutex_;
  std::map<TileKey, std::weak_ptr<const Skin>> skins_;
};

class ChildReader : public osgDB::ReadFileCallback {
 public:
  ChildReader(std::shared_ptr<TileMaker> maker, const TileKey& parent, SkinPtr skin)
      : maker_(std::move(maker)), parent_(parent), skin_(std::move(skin)) {}

  osgDB::ReaderWriter::ReadResult readNode(const std::string&, const osgDB::Options*) override {
    const osg::ref_ptr children = new osg::Group;
    for (int quarter = 0; quarter < 4; ++quarter)
      children->addChild(maker_->make(parent_.child(quarter), skin_));
    return children.get();
  }

 private:
  std::shared_ptr<TileMaker> maker_;
  TileKey parent_;
  SkinPtr skin_;
};

osg::ref_ptr<osg::Node> TileMaker::make(const TileKey& key, SkinPtr skin) {
  const int lag = std::min(tuning_.texture_lag, key.level);
  const TileKey textured{key.face, key.level - lag, key.x >> lag, key.y >> lag};
  const bool new_skin = !skin || (skin->has_finer && skin->key != textured);
  const terrain::Tile tile = build(key, new_skin && lag == 0);
  if (new_skin) skin = lag == 0 ? skin_of(tile) : shared_skin(textured);

  // The judge splits by the error of the densest mesh, and by the texels of the tile's level.
  terrain::TileShape judged = tile.shape;
  judged.error.back() = tile.shape.error[tuning_.density];
  judged.key = skin->key;
  judged.finer_textures = skin->has_finer;
  // A tile that its texels will split first takes the coarsest mesh that is good enough until then.
  const terrain::TileJudge per_metre(ground_->planet().body(), {tile.shape.origin, 1}, detail_);
  const double allowed_error = per_metre.shortfall(judged, 1) * detail_.mesh_pixels;
  int density = tuning_.density;
  while (density > 0 && tile.shape.error[density - 1] <= allowed_error) --density;

  const osg::ref_ptr node = new TileNode(judged, grids_[density]->size() / 3, cull_);
  node->addChild(tile_geometry(tile, {density, grids_[density], 4 * allowed_error, skin->key, skin->state}));
  const osg::ref_ptr options = new osgDB::Options;
  options->setReadFileCallback(new ChildReader(shared_from_this(), key, skin));
  node->setDatabaseOptions(options);
  node->setFileName(1, "children");
  node->setNumChildrenThatCannotBeExpired(1);
  return node;
}

}  // namespace

osg::ref_ptr<osg::Node> paged_planet(std::shared_ptr<const terrain::Ground> ground,
                                     const terrain::Detail& detail, const PeerTuning& tuning, Cull& cull) {
  const auto maker = std::make_shared<TileMaker>(std::move(ground), detail, tuning, cull);
  const osg::ref_ptr planet = new osg::Group;
  for (int face = 0; face < terrain::face_count; ++face)
    planet->addChild(maker->make({face, 0, 0, 0}, nullptr));
  return planet;
}

}  // namespace earthrise::bench
