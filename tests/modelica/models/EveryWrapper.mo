model EveryWrapper "Each MultiBody block, on a wheel that is thrown along the ground"
  import Draw = Earthrise.MultiBody;
  function square
    extends Earthrise.Types.Surface;
  algorithm
    point := {u,v,0};
  end square;

  inner Modelica.Mechanics.MultiBody.World world(g=9.81, enableAnimation=false);
  inner Draw.World earthrise;
  Earthrise.Shapes.Box ground(position={0,-0.5,0}, length=100, width=1, height=10, mask=2);
  Modelica.Mechanics.MultiBody.Parts.Body body(m=40, r_CM={0,0,0}, I_11=1, I_22=1, I_33=1.8,
    r_0(start={0,0.3,0}, each fixed=true), v_0(start={6,0,0}, each fixed=true), angles_fixed=true, w_0_fixed=true);
  Draw.Ray ray(offset={0,1,0}, lengthDirection={0,-1,0}, mask=2);
  Draw.Path path(curve=Earthrise.Types.Curve.circle, points={{0,5,0}}, radius=2, speed=3);
  Modelica.Mechanics.MultiBody.Parts.Body rider(m=2, r_CM={0,0,0});
  Draw.Box box;
  Draw.Sphere sphere;
  Draw.Cylinder cylinder;
  Draw.Cone cone;
  Draw.Pipe pipe;
  Draw.Beam beam;
  Draw.Spring spring;
  Draw.Gearwheel gearwheel;
  Draw.Arrow arrow;
  Draw.Axes axes;
  Draw.Label label;
  Draw.File file(fileName="modelica://Parts/wedge.obj");
  Draw.Surface surface(points={{{x,y,0} for x in 0:1} for y in 0:1});
  Draw.ParametricSurface parametric(redeclare function surface = square);
  Draw.Mesh mesh(triangles={{1,2,3}}, points=identity(3));
  Draw.Flow darts;
  Draw.Light light;
  Draw.Trace trace;
  Draw.Particles particles;
  Draw.Downwash downwash;
  Draw.Camera camera(eye={0,1,5}, lookAt={0,0,0}, turns=false);
  Draw.Wheel wheel(mask=2, damping=3000);
equation
  connect(ray.frame_a, world.frame_b);
  connect(box.frame_a, body.frame_a);
  connect(sphere.frame_a, body.frame_a);
  connect(cylinder.frame_a, body.frame_a);
  connect(cone.frame_a, body.frame_a);
  connect(pipe.frame_a, body.frame_a);
  connect(beam.frame_a, body.frame_a);
  connect(spring.frame_a, body.frame_a);
  connect(gearwheel.frame_a, body.frame_a);
  connect(arrow.frame_a, body.frame_a);
  connect(axes.frame_a, body.frame_a);
  connect(label.frame_a, body.frame_a);
  connect(file.frame_a, body.frame_a);
  connect(surface.frame_a, body.frame_a);
  connect(parametric.frame_a, body.frame_a);
  connect(mesh.frame_a, body.frame_a);
  connect(darts.frame_a, body.frame_a);
  connect(light.frame_a, body.frame_a);
  connect(trace.frame_a, body.frame_a);
  connect(particles.frame_a, body.frame_a);
  connect(downwash.frame_a, body.frame_a);
  connect(camera.frame_a, body.frame_a);
  connect(wheel.frame_a, body.frame_a);
  connect(path.frame_b, rider.frame_a);
end EveryWrapper;
