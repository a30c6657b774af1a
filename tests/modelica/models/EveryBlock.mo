model EveryBlock "Each block of the core, in a row along x, with a ray down onto each shape"
  import Earthrise.{Shapes,Types,Contact,Rotations};
  import Kind = Earthrise.Types.LightKind;
  parameter String cad = "modelica://Parts/wedge.obj";
  parameter Real shrink = 0 "Takes the box's length below 0";
  parameter Real skew = 0 "Spoils the box's rotation";
  inner Earthrise.World earthrise(samplePeriod=0.01);

  function wave
    extends Types.Surface;
  algorithm
    point := {u - 0.5,v - 0.5,p[1] + 0.25*(u - 0.5)};
    value := u;
  end wave;

  Shapes.Box box(length=1 - shrink*time, width=1, height=0.4 + 0.1*time, color={255*time,0,0}, transparency=0.5*time,
    rotation=Rotations.about({0,0,1}, time) + skew*ones(3, 3), trace=true);
  Shapes.Sphere sphere(position={2,0,0.3*time}, diameter=0.5);
  Shapes.Cylinder cylinder(position={4,0,0}, diameter=0.6, marked=true);
  Shapes.Cone cone(position={6,0,0}, lengthDirection={0,0,1}, length=0.7, ratio=0.5, centered=false);
  Shapes.Pipe pipe(position={8,0,0}, diameter=0.8);
  Shapes.Beam beam(position={10,0,0}, height=0.3);
  Shapes.Gearwheel gearwheel(position={12,0,0}, lengthDirection={0,0,1}, length=0.1, offset={0.3,0,0});
  Shapes.File file(position={14,0,0}, fileName=cad, scale={1,1,2});
  Shapes.Surface surface(position={16,0,0}, points={{{x,y,0.1*time} for x in -1:1} for y in -1:1},
    values={{x*time for x in -1:1} for y in -1:1}, colorMap=Types.ColorMap.hot);
  Shapes.ParametricSurface parametric(position={18,0,0}, redeclare function surface = wave, p={0.2*time},
    coloring=Types.Coloring.values);
  Shapes.Mesh mesh(position={20,0,0}, triangles={{1,2,3}}, points={{-1,-1,time},{1,-1,time},{0,1,time}},
    colors=255*identity(3));
  Contact.Ray rays[11](position={{2*i,0,5} for i in 0:10}, each lengthDirection={0,0,-1}, each drawn=true);

  Shapes.Box lid(position={0,3,1}, width=1, mask=2);
  Shapes.Box base(parent=lid.name, position={0,0,-1}, width=1, mask=4);
  Contact.Ray masked[4](each position={0,3,5}, each lengthDirection={0,0,-1}, mask={1,2,4,6});

  Shapes.Spring spring(position={2,3,0}, length=1 + time);
  Shapes.Arrow arrow(position={4,3,0}, head={0,1 + time,0});
  Shapes.Axes axes(position={6,3,0});
  Shapes.Label label(position={8,3,0}, text="t = ", showValue=true, value=time, height=0.4);
  Shapes.Flow darts(position={10,3,0}, points={{0,0,0},{1,0,0},{1,0,1}}, speed=time);
  Earthrise.Particles smoke(position={16,3,0}, rate=10 + 10*time, sizes={0.1,0.5}, extent={0,1,0});
  Earthrise.Downwash rotor(position={16,30,5}, thrust=time, surface="sand");
  Earthrise.Weather.Air air(windSpeed=3*time, rain=2);
  Earthrise.Weather.Cloud cloud(number=2, cloudType=Earthrise.Types.CloudType.stratus, cover=time);
  Earthrise.Weather.Fog fog(far=100 + time);
  Earthrise.Trace trace(position={12 + cos(6*time),3 + sin(6*time),0.1});
  Earthrise.Light lamps[4](kind={Kind.point,Kind.spot,Kind.directional,Kind.ambient}, each position={14,3,3},
    each lengthDirection={0,0,-1}, each intensity=100 + 100*time);
  Earthrise.Cameras.Fixed fixed(eye={10,-16,10 + time}, lookAt={10,0,0}, fov=65);
  Earthrise.Cameras.Following following(target=sphere.name, viewport={0,0,0.3,0.3});
  Earthrise.Cameras.Attached attached(target=box.name, eye={-3,0,1}, viewport={0.7,0,0.3,0.3});

  import Earthrise.{Overlays,Controls,Textures};
  Overlays.Group group(turn=10*time);
  Overlays.Text text(parent=group.name, text="{level:.1f}");
  Overlays.Line line(points={{0,0},{time,0.1}});
  Overlays.Polygon polygon(points={{0,0},{0.1,0},{0,0.1}});
  Overlays.Image image(texture=feed.name);
  Overlays.Signal level(name="level", u=2*time);
  Overlays.Scope scope(signals=level.name);
  Overlays.Instrument pfd(target=box.name);
  Controls.Slider slider(limits={0,4}, start=3);
  Controls.CheckBox check(start=true);
  Controls.Button button;
  Controls.Reading echo(signal=level.name);
  Textures.Camera feed(camera=following.name, pixels={32,32});
  Textures.Overlay page(overlay=scope.name, pixels={64,32});
  Shapes.Box screen(position={18,3,0}, texture=page.name);
  Earthrise.Path path(curve=Types.Curve.circle, points={{0,0,1}}, radius=2, speed=3);
  Real pathAcceleration[3] = der(path.velocity);
end EveryBlock;
