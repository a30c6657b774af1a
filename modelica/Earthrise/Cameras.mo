within Earthrise;
package Cameras "Views of the scene"
  import Earthrise.Internal.Glue;

  model Fixed "A camera whose eye and lookAt are in the world"
    extends Internal.Bases.View;
  end Fixed;

  model Following "A camera whose eye and lookAt count from a block, along the world's axes"
    extends Internal.Bases.View;
    parameter String target "The name of a block, such as body.name";
  initial algorithm
    Glue.text(camera, "follow", target);
  end Following;

  model Attached "A camera whose eye and lookAt are in a block's own axes"
    extends Internal.Bases.View(eye={0,0,0}, lookAt={1,0,0});
    parameter String target "The name of a block, such as body.name";
  initial algorithm
    Glue.text(camera, "parent", target);
  end Attached;
  annotation (Documentation(info="<html>
<p>All cameras are shown at once. Those without a <code>viewport</code> share the window in the order of
their names, and the others are drawn over them. With no camera, the view frames all things.</p>
</html>"));
end Cameras;
