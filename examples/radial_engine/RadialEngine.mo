model RadialEngine "A four-stroke radial engine, with a master rod, link rods and a planetary gear"
  import Earthrise.Shapes;
  import Earthrise.Rotations.{about,along};
  constant Real pi = 2*asin(1);
  constant Real steel[3] = {200,204,212};
  constant Real brass[3] = {215,165,70};
  constant Real iron[3] = {92,100,114};
  constant Integer n = 7 "Cylinders";
  constant Real throw = 0.07 "Of the crank";
  constant Real master = 0.3 "Length of the master rod";
  constant Real knuckle = 0.065 "From the crankpin to the pins of the link rods";
  parameter Real rpm = 45;

  model Cylinder "It lies along the z axis, turned about x by its bearing"
    parameter Real bearing;
    parameter Boolean isMaster;
    input Real pin[3] "Where its rod meets the master rod's hub";
    input Real cycle "Crank angle since it fired; a cycle is 4 pi";
    final parameter Real e[3] = {0,-sin(bearing),cos(bearing)};
    final parameter Real side[3] = {0,cos(bearing),sin(bearing)};
    Real s = pin*e + sqrt((master - knuckle)^2 - (pin*side)^2) "From the crankshaft to the piston's pin";
    Real fire = (0.5 + 0.5*cos((cycle - 0.9)/2))^10;
    Real open[2] = {(0.5 + 0.5*cos((cycle - k*pi)/2))^12 for k in {1.5,2.5}} "Exhaust and inlet";

    Shapes.Beam rod(position=pin, rotation=along(s*e - pin), widthDirection={0,0,1}, centered=false,
      length=master - knuckle, width=0.018, height=if isMaster then 0.05 else 0.028,
      color=if isMaster then {190,45,35} else steel, gloss=0.8);
    Shapes.Cylinder bolt(position=pin, length=0.05, diameter=0.02, color=brass, gloss=0.9);
    Shapes.Cylinder piston(position=s*e, lengthDirection=e, length=0.08, diameter=0.126, color=steel, gloss=0.9);
    Shapes.Pipe barrel(offset=0.19*e, lengthDirection=e, centered=false, length=0.25, diameter=0.14, ratio=0.92,
      color={150,190,225}, transparency=0.86, gloss=1);
    Shapes.Cylinder gas(position=(s + 0.041)*e, lengthDirection=e, centered=false, length=0.398 - s, diameter=0.12,
      color={255,190 - 100*fire,120 - 110*fire}, transparency=1 - 0.85*fire, gloss=0);
    Shapes.Cylinder fins[3](offset={(0.445 + 0.017*k)*e for k in 0:2}, each lengthDirection=e, each length=0.01,
      diameter={0.19,0.18,0.16}, each color=iron);
    Shapes.Spring springs[2](offset={0.484*e + k*side for k in {-0.036,0.036}}, each lengthDirection=e,
      each centered=false, length={0.065 - 0.028*open[k] for k in 1:2}, each diameter=0.034,
      each wireDiameter=0.005, each windings=5, each color=brass, each gloss=0.9);
    Shapes.Cone valves[2](position={(0.552 - 0.028*open[k])*e + (2*k - 3)*0.036*side for k in 1:2},
      each lengthDirection=e, each length=0.012, each diameter=0.044, each ratio=0.5, each color=steel);
    Shapes.Flow exhaust(diameter=0.036, speed=0.9*open[1], color={235,110,45},
      points={{-0.05,0,0} + 0.46*e,{-0.14,0,0} + 0.46*e,{-0.19,0,0} + 0.44*e,{-0.21,0,0} + 0.39*e,
        {-0.21,0,0} + 0.2*e});
  end Cylinder;

  inner Earthrise.World earthrise(samplePeriod=0.01, floor=-0.7, useBackground=true, background={34,39,48});
  Earthrise.Light fill(kind=Earthrise.Types.LightKind.directional, lengthDirection={-1,-0.3,0}, intensity=900);
  Earthrise.Cameras.Fixed camera(eye={2.45,-1.05,0.45}, lookAt={0,0,-0.09}, fov=53);

  Real crank = 2*pi*rpm/60*time;
  Real crankpin[3] = throw*{0,-sin(crank),cos(crank)};
  Real tilt = -asin(throw/master*sin(crank)) "Of the master rod, whose far end stays on the z axis";
  // Every other cylinder fires in turn.
  Cylinder cylinder[n](bearing={2*pi*k/n for k in 0:n - 1}, isMaster={k == 1 for k in 1:n},
    pin={crankpin + knuckle*{0,-sin(tilt + 2*pi*k/n),cos(tilt + 2*pi*k/n)} for k in 0:n - 1},
    cycle={crank - 2*pi*k/n - 2*pi*mod(k, 2) for k in 0:n - 1});

  Shapes.Cylinder hub(position=crankpin, rotation=about({1,0,0}, tilt), length=0.026, diameter=0.165,
    color={190,45,35}, gloss=0.8);
  Shapes.Cylinder journal(position=crankpin, offset={-0.01,0,0}, length=0.09, diameter=0.055, color=steel, gloss=0.9);
  Shapes.Beam web(rotation=about({1,0,0}, crank), offset={-0.045,0,0}, lengthDirection={0,0,1}, length=2*throw,
    width=0.11, height=0.025, color=iron, gloss=0.7);
  Shapes.Cylinder shaft(rotation=about({1,0,0}, crank), offset={-0.17,0,0}, length=0.25, diameter=0.045,
    color=steel, marked=true);
  Earthrise.Trace path(position=cylinder[4].pin + {0.03,0,0}, traceWidth=0.004, traceLength=0.42,
    traceColor={40,200,255});

  // The ring stands still, so the planets go round at 20/(20 + 64) of the sun's speed.
  Real carrier = crank*20/84;
  Shapes.Gearwheel sun(rotation=about({1,0,0}, crank), offset={-0.11,0,0}, length=0.03, diameter=0.12, teeth=20,
    color=steel, gloss=0.8);
  Shapes.Gearwheel planet[3](position={{-0.11,0.126*cos(carrier + 2*pi*k/3),0.126*sin(carrier + 2*pi*k/3)}
    for k in 0:2}, rotation={about({1,0,0}, pi/22 + 42/22*(carrier + 2*pi*k/3) - 20/22*crank) for k in 0:2},
    each length=0.03, each diameter=0.132, each teeth=22, each color=brass, each gloss=0.8);
  Shapes.Gearwheel ring(rotation=about({1,0,0}, pi/64), offset={-0.11,0,0}, length=0.04, diameter=0.384, teeth=-64,
    color=iron, gloss=0.7);
  Shapes.Cylinder collector(offset={-0.21,0,0}, length=0.06, diameter=0.42, color={40,44,52});
  Shapes.Box post(offset={-0.28,0,-0.31}, length=0.08, width=0.12, height=0.74, color={40,75,120});
  Shapes.Box foot(offset={-0.15,0,-0.685}, length=0.6, width=0.5, height=0.03, color={40,75,120});
  annotation (experiment(StopTime=10, Interval=0.01));
end RadialEngine;
