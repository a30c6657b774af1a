within Earthrise;
package MultiBody "The blocks, on frames of the Modelica Standard Library"
  import Earthrise.Internal.Glue;

  model World "A world with y up, as MultiBody has it"
    extends Earthrise.World(up=Types.Up.y);
    annotation (defaultComponentName="earthrise", defaultComponentPrefixes="inner");
  end World;

  model Box "A box"
    extends Internal.Looks.Box;
    extends OnFrame;
  end Box;

  model Sphere "A sphere"
    extends Internal.Looks.Sphere;
    extends OnFrame;
  end Sphere;

  model Cylinder "A cylinder along x"
    extends Internal.Looks.Cylinder;
    extends OnFrame;
  end Cylinder;

  model Cone "A cone that narrows along x"
    extends Internal.Looks.Cone;
    extends OnFrame;
  end Cone;

  model Pipe "A pipe along x"
    extends Internal.Looks.Pipe;
    extends OnFrame;
  end Pipe;

  model Beam "A bar along x whose ends are rounded about z"
    extends Internal.Looks.Beam;
    extends OnFrame;
  end Beam;

  model Spring "A coil spring along x"
    extends Internal.Looks.Spring;
    extends OnFrame;
  end Spring;

  model Gearwheel "A gearwheel about x"
    extends Internal.Looks.Gearwheel;
    extends OnFrame;
  end Gearwheel;

  model Arrow "An arrow from its origin"
    extends Internal.Looks.Arrow;
    extends OnFrame;
  end Arrow;

  model Axes "Arrows along x, y and z, in red, green and blue"
    extends Internal.Looks.Axes;
    extends OnFrame;
  end Axes;

  model Label "Text over its origin, facing the eye"
    extends Internal.Looks.Label;
    extends OnFrame;
  end Label;

  model File "A CAD file, in the file's own axes"
    extends Internal.Looks.File;
    extends OnFrame;
  end File;

  model Surface "A flexible surface through a grid of points"
    extends Internal.Looks.Surface;
    extends OnFrame;
    annotation (Documentation(info="<html>
  <p>Each point is three variables of the model. For more than a few hundred points, use
  ParametricSurface.</p>
  </html>"));
  end Surface;

  model ParametricSurface "A flexible surface whose points come from a function"
    extends Internal.Looks.ParametricSurface;
    extends OnFrame;
    annotation (Documentation(info="<html>
  <p>Its points are no variables of the model, so it may have very many. The function is called again
  only when <code>p</code> has changed.</p>
  </html>"));
  end ParametricSurface;

  model Mesh "Triangles whose corners may move"
    extends Internal.Looks.Mesh;
    extends OnFrame;
  end Mesh;

  model Flow "A tube with darts that move along inside it"
    extends Internal.Looks.Flow;
    extends OnFrame;
  end Flow;

  model Light "A lamp; spots and directional lights shine along x"
    extends Internal.Looks.Light;
    extends OnFrame;
  end Light;

  model Trace "A line behind a point that is not itself drawn"
    extends Internal.Looks.Trace;
    extends OnFrame;
  end Trace;

  model Particles "Smoke, fire or spray, which leaves along x"
    extends Internal.Looks.Particles;
    extends OnFrame;
  end Particles;

  model Downwash "The dust, snow or spray that a rotor raises"
    extends Internal.Looks.Downwash;
    extends OnFrame;
  end Downwash;

  model Ray "Finds the first thing along its x axis"
    extends Internal.Looks.Ray;
    extends OnFrame;
    annotation (Documentation(info="<html>
  <p>The outputs change at each sample, and describe the scene at that instant. Until the first sample
  there is no hit.</p>
  </html>"));
  end Ray;

  model Camera "A camera that goes with a frame"
    extends Internal.Bases.View(eye={0,0,0}, lookAt={1,0,0});
    extends OnFrame;
    parameter Boolean turns = true "false: eye and lookAt are along the world's axes";
  initial algorithm
    Glue.text(handle, "model", "none");
    Glue.text(camera, if turns then "parent" else "follow", name);
  end Camera;

  model Wheel "A wheel that pushes on a frame at its centre, which spins with it"
    extends Contact.Wheel(
      final position=frame_a.r_0,
      final velocity=der(frame_a.r_0),
      final axle=n*frame_a.R.T,
      final angularVelocity=frame_a.R.w*frame_a.R.T);
    parameter Real n[3] = {0,0,1} "The axle, in the frame";
    Modelica.Mechanics.MultiBody.Interfaces.Frame_a frame_a
      annotation (Placement(transformation(extent={{-116,-16},{-84,16}})));
  equation
    frame_a.f = -frame_a.R.T*force;
    frame_a.t = -frame_a.R.T*torque;
  end Wheel;

  model Path "Carries a frame along a curve, whatever force that takes"
    extends Earthrise.Path;
    Modelica.Mechanics.MultiBody.Interfaces.Frame_b frame_b
      annotation (Placement(transformation(extent={{84,-16},{116,16}})));
  equation
    Connections.root(frame_b.R);
    frame_b.r_0 = position;
    frame_b.R = Modelica.Mechanics.MultiBody.Frames.Orientation(T=transpose(rotation), w=angularVelocity);
  end Path;

  partial model OnFrame "What puts a block on a frame"
    extends Internal.Bases.Mounted;
    Modelica.Mechanics.MultiBody.Interfaces.Frame_a frame_a
      annotation (Placement(transformation(extent={{-116,-16},{-84,16}})));
  equation
    when earthrise.posing then
      Glue.place(handle, frame_a.r_0, frame_a.R.T, true);
    end when;
    frame_a.f = zeros(3);
    frame_a.t = zeros(3);
  end OnFrame;
  annotation (Documentation(info="<html>
<p>Each block has the parameters of its namesake, with a connector in place of <code>position</code> and
<code>rotation</code>. Only the wheel and the path exert a force. Load the Modelica Standard Library, version 4, before
using them.</p>
</html>"));
end MultiBody;
