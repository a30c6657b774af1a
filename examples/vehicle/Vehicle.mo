model Vehicle "Four sprung wheels on rough ground, which they feel 1000 times a second"
  import Earthrise.{Shapes,Types,Cameras};
  import Earthrise.Rotations.{about,along,fromQuaternion};
  parameter String terrain = "" "A GeoTIFF of heights to drive on, in place of the made-up ground";
  parameter Real cruise = 7 "Metres a second";
  parameter Real mass = 900 "Without its wheels";
  parameter Real inertia[3] = {450,1100,1300};
  constant Real g = 9.81;
  constant Integer own = 2 "The vehicle's mask, which its wheels do not share";
  constant Real paint[3] = {232,120,24};
  constant Real dark[3] = {42,44,50};

  function hills "Level at the start, and rough from there on"
    extends Types.Surface;
  protected
    // The points are closest along the track.
    Real x = 36 + 70*(2*u - 1) + 150*(2*u - 1)^9;
    Real y = 18*(2*v - 1) + 160*(2*v - 1)^5;
    Real rough = 1 - exp(-(x^2 + y^2)/60);
    Real far = 1 - exp(-(y/45)^2 - ((x - 36)/130)^4);
    Real bumps = sin(1.3*x + 1.5*sin(0.7*y))*sin(1.1*y + sin(0.45*x));
    Real swell = sin(0.21*x + sin(0.13*y)) + 0.7*sin(0.27*y + 0.1*x + 1);
    Real ridges = 5 + 4*sin(0.045*x + 2*sin(0.03*y)) + 2*cos(0.07*y);
    Real grass = 0.5 + 0.5*tanh(0.9*swell + 0.7*bumps + 0.8*sin(0.05*x*sin(0.09*y)) + (y/7)^2/(1 + (y/12)^2) - 1.2);
  algorithm
    point := {x,y,rough*(1 - far)*(0.13*bumps + 0.45*swell) + far*ridges};
    color := ((1 - grass)*{176,146,106} + grass*{104,122,66})*(0.95 + 0.05*bumps + 0.06*sin(4e4*u*v + 900*u));
  end hills;

  model Corner "A wheel that slides along the body's z axis, on a spring and a damper"
    parameter Real mount[3] "Its hub with the spring slack, in the body";
    parameter Real wheelMass = 35;
    parameter Real wheelInertia = 2.5;
    input Real r[3], R[3, 3], v[3], w[3] "The body's state";
    input Real steer, drive;
    Real travel(start=0, fixed=true) "Upwards";
    Real rise(start=0, fixed=true) "The hub's own velocity along that axis";
    Real angle(start=0, fixed=true), spin(start=0, fixed=true);
    Real hub[3] = mount + {0,0,travel};
    Real carried[3] = v + cross(w, hub) "The velocity of the body at the hub";
    Real axle[3] = {-sin(steer),cos(steer),0};
    Real strut = 16e3*travel + 4e6*noEvent(max(travel - 0.3, 0))^2 + 1900*der(travel);
    Real push[3] = tyre.force*R;
    Real twist[3] = tyre.torque*R;
    output Real force[3] = {push[1],push[2],strut} - wheelMass*g*{R[3, 1],R[3, 2],0} "On the body, in its axes";
    output Real torque[3] = cross(hub, force) + twist - (twist*axle + drive)*axle;

    Earthrise.Contact.Wheel tyre(radius=0.42, stiffness=1.6e5, damping=600, frictionAlong=0.9, frictionAcross=0.8,
      slipVelocity=0.4, position=r + R*hub, velocity=R*{carried[1],carried[2],rise}, axle=R*axle,
      angularVelocity=R*(w + spin*axle));
    Shapes.Gearwheel tread(position=tyre.position, rotation=R*about({0,0,1}, steer)*about({0,1,0}, angle),
      lengthDirection={0,1,0}, length=0.3, diameter=0.8, teeth=36, color={34,34,36}, gloss=0.1, mask=own);
    Shapes.Cylinder rim(parent=tread.name, length=0.32, diameter=0.44, color={205,208,214}, marked=true, mask=own);
    Shapes.Cylinder arm(position=r + R*hub, rotation=R*along(root - hub), centered=false,
      length=sqrt((root - hub)*(root - hub)), diameter=0.07, color={150,154,162}, mask=own);
    Shapes.Spring spring(position=r + R*foot, rotation=R*along(top - foot), centered=false,
      length=sqrt((top - foot)*(top - foot)), diameter=0.13, wireDiameter=0.022, windings=9,
      color={240,205,40}, mask=own);
  protected
    parameter Real root[3] = {mount[1],0.3*mount[2],-0.1};
    parameter Real top[3] = {mount[1],0.46*mount[2],0.33};
    Real foot[3] = 0.7*hub + 0.3*root;
  equation
    der(travel) = rise - carried[3];
    wheelMass*(der(rise) + w[1]*carried[2] - w[2]*carried[1]) = push[3] - strut - wheelMass*g*R[3, 3];
    der(angle) = spin;
    wheelInertia*der(spin) = drive + twist*axle;
  end Corner;

  inner Earthrise.World earthrise(samplePeriod=0.001, terrain=terrain, grid=0, useBackground=true,
    background={165,200,235});
  Shapes.ParametricSurface ground(enabled=terrain == "", redeclare function surface = hills, nu=260, nv=90,
    coloring=Types.Coloring.colors, gloss=0);

  Real r[3](start={0,0,0.9}, each fixed=true) "Of the centre of mass";
  Real q[4](start={1,0,0,0}, each fixed=true);
  Real R[3, 3] = fromQuaternion(q);
  Real v[3](each start=0, each fixed=true) "In the body's axes: forward, left and up";
  Real w[3](each start=0, each fixed=true) "Likewise";
  Real steer = 0.35*tanh(0.25*(3*sin(r[1]/11) - r[2]) - 1.8*(R[2, 1] - 3/11*cos(r[1]/11))) "It weaves along x";
  Real drive = 380*tanh(cruise - v[1])*tanh(time^2) "At each wheel";
  Corner corner[4](mount={{1.3,1.1,-0.45},{1.3,-1.1,-0.45},{-1.2,1.1,-0.45},{-1.2,-1.1,-0.45}},
    each r=r, each R=R, each v=v, each w=w, steer={steer,steer,0,0}, each drive=drive);

  Shapes.Box body(position=r, rotation=R, length=3.1, width=0.8, height=0.3, color=dark, mask=own);
  Shapes.Beam hull(parent=body.name, offset={0.1,0,0.28}, lengthDirection={1,0,-0.04}, widthDirection={0,0,1},
    length=2.9, width=0.36, height=1, color=paint, gloss=0.9, mask=own);
  Shapes.Beam cabin(parent=body.name, offset={-0.2,0,0.58}, widthDirection={0,0,1}, length=0.9, width=0.75,
    height=0.94, color={25,50,80}, transparency=0.15, gloss=1, mask=own);
  Shapes.Box roof(parent=body.name, offset={-0.2,0,0.96}, length=0.95, width=0.96, height=0.04, color=paint,
    gloss=0.9, mask=own);
  Shapes.Sphere lamps[2](each parent=body.name, offset={{1.68,y,0.23} for y in {-0.3,0.3}}, each diameter=0.2,
    each color={255,250,225}, each gloss=1, each mask=own);
  Earthrise.Trace tracks[2](position={corner[k].tyre.position - {0,0,0.36} for k in 3:4}, each traceWidth=0.06,
    each traceLength=30, each traceColor={80,60,40});

  Cameras.Following chase(target=body.name, eye={4.6,-7,2.2}, lookAt={-1,0,0.2}, fov=58);
  Cameras.Attached inset(target=body.name, eye={3.5,-0.75,0}, lookAt={1.3,-0.6,-0.15}, fov=56,
    viewport={0.7,0.03,0.28,0.32});
equation
  der(r) = R*v;
  der(q) = 0.5*cat(1, {-q[2:4]*w}, q[1]*w + cross(q[2:4], w));
  // The wheels go with the body, except along their struts.
  (mass*ones(3) + sum(corner.wheelMass)*{1,1,0}) .* (der(v) + cross(w, v)) =
    ones(4)*corner.force - mass*g*R[3, :];
  inertia .* der(w) + cross(w, inertia .* w) = ones(4)*corner.torque;
  // A solver with variable steps would start afresh at each sample, and take ten times as long.
  annotation (experiment(StopTime=10, Interval=0.001),
    __OpenModelica_simulationFlags(s="gbode", gbm="rungekutta", gbctrl="const"));
end Vehicle;
