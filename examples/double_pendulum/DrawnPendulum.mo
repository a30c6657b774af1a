model DrawnPendulum "The standard library's double pendulum, with shapes on its frames"
  extends Modelica.Mechanics.MultiBody.Examples.Elementary.DoublePendulum;
  import Earthrise.MultiBody;
  inner MultiBody.World earthrise(floor=-1.15);

  MultiBody.Cylinder pivot(lengthDirection={0,0,1}, length=0.2, diameter=0.05, color={200,204,212});
  MultiBody.Beam upper(centered=false, length=0.5, width=0.08, height=0.03, color={40,100,190}, gloss=0.8);
  MultiBody.Beam lower(offset={0,0,0.035}, centered=false, length=0.5, width=0.07, height=0.03,
    color={235,170,40}, gloss=0.8);
  MultiBody.Cylinder elbow(lengthDirection={0,0,1}, length=0.13, diameter=0.035, color={200,204,212});
  MultiBody.Sphere tip(diameter=0.12, color={200,45,35}, gloss=0.9, trace=true, traceWidth=0.006);
  Earthrise.Cameras.Fixed camera(eye={0.9,0.1,3.1}, lookAt={0,-0.4,0});
equation
  connect(pivot.frame_a, world.frame_b);
  connect(upper.frame_a, boxBody1.frame_a);
  connect(lower.frame_a, boxBody2.frame_a);
  connect(elbow.frame_a, boxBody1.frame_b);
  connect(tip.frame_a, boxBody2.frame_b);
  annotation (experiment(StopTime=3));
end DrawnPendulum;
