within Earthrise;
model Path "A frame that moves along a curve. It needs no viewer"
  import Earthrise.Internal.Glue;
  parameter Types.Curve curve = Types.Curve.bSpline;
  parameter Types.Length points[:, 3] "Control points; for a circle, its centre";
  parameter Types.Velocity speed = 1;
  parameter Types.Velocity speeds[size(points, 1)] = fill(speed, size(points, 1)) "At each point";
  parameter Real quaternions[size(points, 1), 4] = zeros(size(points, 1), 4)
    "w, x, y and z at each point; zeros to face along the way, upright";
  parameter Types.Length radius = 1 "Of a circle; negative for anticlockwise";
  parameter Boolean closed = false;
  parameter Boolean repeats = closed or curve == Types.Curve.circle;
  parameter Types.Time start = 0 "When it sets out";
  final parameter Types.Time duration = Glue.pathDuration(path);
  output Types.Length position[3] = {Glue.pathNumber(path, time - start, 0, i) for i in 1:3};
  output Types.Velocity velocity[3] = {Glue.pathNumber(path, time - start, 1, i) for i in 1:3};
  output Real rotation[3, 3] "Its columns are the frame's axes";
  output Real angularVelocity[3](each unit="rad/s") "In those axes";
protected
  outer World earthrise;
  constant String curves[5] = {"b-spline","cubic-spline","bezier","polyline","circle"};
  parameter Glue.Path path = Glue.Path(getInstanceName(), Internal.choice(curves, Integer(curve)), closed, repeats, radius,
    earthrise.upward, [points,quaternions,speeds]);
  Real q[4] = {Glue.pathNumber(path, time - start, 0, i) for i in 4:7};
  Real rate[4] = {Glue.pathNumber(path, time - start, 1, i) for i in 4:7};
equation
  rotation = (q[1]^2 - q[2:4]*q[2:4])*identity(3) + 2*outerProduct(q[2:4], q[2:4]) + 2*q[1]*skew(q[2:4]);
  angularVelocity = 2*(q[1]*rate[2:4] - rate[1]*q[2:4] - cross(q[2:4], rate[2:4]));
  annotation (Icon(graphics={
    Line(points={{-90,-60},{-40,70},{30,-70},{90,40}}, color={230,140,20}, thickness=1, smooth=Smooth.Bezier),
    Text(extent={{-150,105},{150,145}}, textString="%name", textColor={0,0,255})}));
end Path;
