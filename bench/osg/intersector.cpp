#include "bench/osg/intersector.h"

#include <fmt/core.h>

#include <osg/Geometry>
#include <osg/KdTree>
#include <osgUtil/LineSegmentIntersector>

namespace earthrise::bench {
namespace {

struct MeshMaker {
  const terrain::Grid<glm::dvec3>& posts;
  glm::dmat4 local_from_planet;
  IntersectorTuning tuning;

  [[nodiscard]] osg::ref_ptr<osg::Node> mesh(glm::ivec2 first, int cells) const {
    const osg::ref_ptr vertices = new osg::Vec3Array;
    const osg::ref_ptr triangles = new osg::DrawElementsUInt(GL_TRIANGLES);
    for (int y = 0; y <= cells; ++y) {
      for (int x = 0; x <= cells; ++x) {
        const glm::vec3 local(local_from_planet * glm::dvec4(posts.at(first.x + x, first.y + y), 1));
        vertices->push_back({local.x, local.y, local.z});
        if (x == cells || y == cells) continue;
        for (const int step : {0, cells + 1, 1, 1, cells + 1, cells + 2})
          triangles->push_back(y * (cells + 1) + x + step);
      }
    }
    const osg::ref_ptr geometry = new osg::Geometry;
    geometry->setVertexArray(vertices);
    geometry->addPrimitiveSet(triangles);
    osg::KdTree::BuildOptions options;
    options._targetNumTrianglesPerLeaf = tuning.leaf_triangles;
    const osg::ref_ptr tree = new osg::KdTree;
    if (!tree->build(options, geometry)) throw std::runtime_error("the peer built no kd-tree.");
    geometry->setShape(tree);
    return geometry;
  }

  [[nodiscard]] osg::ref_ptr<osg::Node> quadtree(glm::ivec2 first, int cells) const {
    if (cells <= tuning.tile_cells) return mesh(first, cells);
    const osg::ref_ptr group = new osg::Group;
    for (int i = 0; i < 4; ++i)
      group->addChild(quadtree(first + glm::ivec2(i & 1, i >> 1) * (cells / 2), cells / 2));
    return group;
  }
};

}  // namespace

std::string IntersectorTuning::words() const {
  return fmt::format("meshes of {} cells a side, {} triangles to a leaf, in {}", tile_cells, leaf_triangles,
                     in_floats ? "floats" : "doubles");
}

/// One intersector and one visitor serve every segment.
struct PeerIntersector::Graph {
  osg::ref_ptr<osg::Node> root;
  osg::ref_ptr<osgUtil::LineSegmentIntersector> intersector =
      new osgUtil::LineSegmentIntersector(osg::Vec3d(), osg::Vec3d());
  osgUtil::IntersectionVisitor visitor{intersector};
};

PeerIntersector::PeerIntersector(const terrain::Grid<glm::dvec3>& posts, const glm::dmat4& planet_from_local,
                                 const IntersectorTuning& tuning)
    : graph_(std::make_unique<Graph>()) {
  graph_->root = MeshMaker{posts, glm::inverse(planet_from_local), tuning}.quadtree({0, 0}, posts.size.x - 1);
  graph_->intersector->setIntersectionLimit(osgUtil::Intersector::LIMIT_NEAREST);
  graph_->intersector->setPrecisionHint(tuning.in_floats ? osgUtil::Intersector::USE_FLOAT_CALCULATIONS
                                                         : osgUtil::Intersector::USE_DOUBLE_CALCULATIONS);
}

PeerIntersector::~PeerIntersector() = default;

std::optional<double> PeerIntersector::first_hit(const glm::dvec3& from, const glm::dvec3& to) {
  osgUtil::LineSegmentIntersector& intersector = *graph_->intersector;
  intersector.reset();
  intersector.setStart({from.x, from.y, from.z});
  intersector.setEnd({to.x, to.y, to.z});
  graph_->root->accept(graph_->visitor);
  if (!intersector.containsIntersections()) return {};
  return intersector.getIntersections().begin()->ratio;
}

}  // namespace earthrise::bench
