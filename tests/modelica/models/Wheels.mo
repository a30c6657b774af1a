model Wheels "Wheels of 40 kg on their own, each in a lane along x"
  import Earthrise.Shapes;
  constant Real g = 9.81;

  model Free "It neither tilts nor steers"
    parameter Real mass = 40;
    parameter Real inertia = 1.8;
    parameter Real r0[3];
    parameter Real v0[3] = {0,0,0};
    parameter Boolean swept = true;
    parameter Real frictionAlong = 0;
    parameter Real frictionAcross = 0;
    Real r[3](start=r0, each fixed=true);
    Real v[3](start=v0, each fixed=true);
    Real spin(start=0, fixed=true);
    Earthrise.Contact.Wheel wheel(position=r, velocity=v, angularVelocity={0,spin,0}, radius=0.3, stiffness=1e5,
      damping=2000, swept=swept, frictionAlong=frictionAlong, frictionAcross=frictionAcross, slipVelocity=0.02);
    Shapes.Cylinder tyre(position=r, lengthDirection={0,1,0}, length=0.2, diameter=0.6, mask=2);
  equation
    der(r) = v;
    mass*der(v) = wheel.force - {0,0,mass*g};
    inertia*der(spin) = wheel.torque[2];
  end Free;

  inner Earthrise.World earthrise(samplePeriod=0.001);
  Shapes.Box ground(position={0,0,-0.5}, length=2000, width=60, height=1);
  Free dropped(r0={0,0,0.5});
  Free skidding(r0={0,2,0.296}, v0={6,0,0}, frictionAlong=0.8, frictionAcross=0.1);
  Free sliding(r0={0,6,0.296}, v0={0,8,0}, frictionAlong=0.8, frictionAcross=0.25);

  Shapes.Box lift(position={0,-2,0.5 + 0.4*time}, width=1);
  Free lifted(r0={0,-2,0.9}, v0={0,0,0.4});
  Shapes.Box belt(position={1.5*time,-4,0.1}, length=20, width=1);
  Free carried(r0={0,-4,0.5}, frictionAlong=0.8);

  Shapes.Surface ramp(points={{{10,y,0},{110,y,100}} for y in {-10,-6}}) "It has no thickness";
  Free fast(r0={0,-7,0.296}, v0={120,0,0});
  Free blind(r0={0,-9,0.296}, v0={120,0,0}, swept=false);
end Wheels;
