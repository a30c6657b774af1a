within Earthrise;
package Shapes "Things to draw"
  model Box "A box"
    extends Internal.Looks.Box;
    extends Internal.Bases.Placed;
  end Box;

  model Sphere "A sphere"
    extends Internal.Looks.Sphere;
    extends Internal.Bases.Placed;
  end Sphere;

  model Cylinder "A cylinder along x"
    extends Internal.Looks.Cylinder;
    extends Internal.Bases.Placed;
  end Cylinder;

  model Cone "A cone that narrows along x"
    extends Internal.Looks.Cone;
    extends Internal.Bases.Placed;
  end Cone;

  model Pipe "A pipe along x"
    extends Internal.Looks.Pipe;
    extends Internal.Bases.Placed;
  end Pipe;

  model Beam "A bar along x whose ends are rounded about z"
    extends Internal.Looks.Beam;
    extends Internal.Bases.Placed;
  end Beam;

  model Spring "A coil spring along x"
    extends Internal.Looks.Spring;
    extends Internal.Bases.Placed;
  end Spring;

  model Gearwheel "A gearwheel about x"
    extends Internal.Looks.Gearwheel;
    extends Internal.Bases.Placed;
  end Gearwheel;

  model Arrow "An arrow from its origin"
    extends Internal.Looks.Arrow;
    extends Internal.Bases.Placed;
  end Arrow;

  model Axes "Arrows along x, y and z, in red, green and blue"
    extends Internal.Looks.Axes;
    extends Internal.Bases.Placed;
  end Axes;

  model Label "Text over its origin, facing the eye"
    extends Internal.Looks.Label;
    extends Internal.Bases.Placed;
  end Label;

  model File "A CAD file, in the file's own axes"
    extends Internal.Looks.File;
    extends Internal.Bases.Placed;
  end File;

  model Surface "A flexible surface through a grid of points"
    extends Internal.Looks.Surface;
    extends Internal.Bases.Placed;
    annotation (Documentation(info="<html>
  <p>Each point is three variables of the model. For more than a few hundred points, use
  ParametricSurface.</p>
  </html>"));
  end Surface;

  model ParametricSurface "A flexible surface whose points come from a function"
    extends Internal.Looks.ParametricSurface;
    extends Internal.Bases.Placed;
    annotation (Documentation(info="<html>
  <p>Its points are no variables of the model, so it may have very many. The function is called again
  only when <code>p</code> has changed.</p>
  </html>"));
  end ParametricSurface;

  model Mesh "Triangles whose corners may move"
    extends Internal.Looks.Mesh;
    extends Internal.Bases.Placed;
  end Mesh;

  model Flow "A tube with darts that move along inside it"
    extends Internal.Looks.Flow;
    extends Internal.Bases.Placed;
  end Flow;
  annotation (Documentation(info="<html>
<p>Give <code>position</code> and <code>rotation</code> as expressions. Sizes, <code>color</code> and
<code>transparency</code> may vary in time too. A shape has its length along its own x axis, which the
parameters <code>offset</code>, <code>lengthDirection</code> and <code>widthDirection</code> fix within that
frame.</p>
<p>With <code>parent=other.name</code>, the frame is given in the axes of another block.</p>
</html>"));
end Shapes;
