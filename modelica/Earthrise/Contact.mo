within Earthrise;
package Contact "Blocks that feel the scene"
  import Earthrise.Internal.Glue;

  model Ray "Finds the first thing along its x axis"
    extends Internal.Looks.Ray;
    extends Internal.Bases.Placed(final parent="");
    annotation (Documentation(info="<html>
  <p>The outputs change at each sample, and describe the scene at that instant. Until the first sample
  there is no hit.</p>
  </html>"));
  end Ray;

  model Wheel "A spring and damper between a wheel and the scene, with friction"
    extends Internal.Bases.Named;
    parameter Types.Length radius = 0.3;
    parameter Real stiffness(unit="N/m") = 2e5;
    parameter Real damping(unit="N.s/m") = 1000 "It acts only while the wheel presses in";
    parameter Real frictionAlong = 1 "Coefficient, in the direction of rolling";
    parameter Real frictionAcross = 1 "Coefficient, sideways";
    parameter Types.Velocity slipVelocity(min=1e-9) = 0.1 "At which friction has 71% of its strength";
    parameter Integer mask = 1
      "It meets things whose masks share a bit with this. Give its own vehicle's shapes another";
    parameter Boolean swept = true "It also tests its path, so that it cannot pass through thin things";
    input Types.Length position[3] "Of its centre" annotation (Dialog(group="Motion"));
    input Types.Velocity velocity[3] "Of its centre" annotation (Dialog(group="Motion"));
    input Real axle[3] = {0,1,0} "A direction" annotation (Dialog(group="Motion"));
    input Real angularVelocity[3](each unit="rad/s") = {0,0,0} "With its spin"
      annotation (Dialog(group="Motion"));
    input Real down[3] = -earthrise.upward "Where it looks for the ground"
      annotation (Dialog(group="Motion"));
    output Types.Force force[3] "On the wheel";
    output Types.Torque torque[3] "On the wheel, about its centre";
    output Types.Length penetration "0 out of contact";
    output Types.Force load "The force along the surface's normal";
  protected
    Boolean found(start=not earthrise.enabled, fixed=true);
    discrete Types.Length distance(start=0, fixed=true);
    discrete Types.Length point[3](start=earthrise.floor*earthrise.upward, each fixed=true);
    discrete Real normal[3](start=earthrise.upward, each fixed=true);
    discrete Types.Velocity surfaceVelocity[3](each start=0, each fixed=true);
    discrete Types.Time since(start=0, fixed=true);
  equation
    when earthrise.posing then
      Glue.askWheel(handle, position, axle, velocity, down, radius, earthrise.samplePeriod, mask, swept);
    end when;
    when earthrise.asking then
      (found,distance,point,normal,surfaceVelocity,since) = Glue.answer(handle);
    end when;
    (force,torque,penetration,load) = Internal.rimContact(found and enabled, normal,
      normal*(position - point - (time - since)*surfaceVelocity), axle, velocity - surfaceVelocity,
      angularVelocity, radius, stiffness, damping, {frictionAlong,frictionAcross}, slipVelocity);
    annotation (Icon(graphics={
      Ellipse(extent={{-58,-50},{58,66}}, fillColor={60,60,65}, fillPattern=FillPattern.Solid),
      Ellipse(extent={{-28,-20},{28,36}}, fillColor={150,190,235}, fillPattern=FillPattern.Solid),
      Polygon(points={{-85,-75},{-85,-58},{85,-42},{85,-75}},
        fillColor={70,130,200}, fillPattern=FillPattern.Solid)}), Documentation(info="<html>
  <p>All vectors are in the world. The wheel has no mass and is not drawn: add its force and torque to
  your own equations.</p>
  <p>At each sample it finds the plane that it will press into most deeply. Between samples, the force
  follows continuously from that plane, which moves on at its surface's velocity. The load is
  <code>stiffness*penetration</code>, plus <code>damping</code> times the speed at which it presses
  in.</p>
  <p>Friction opposes the slip <code>s</code> at the rim, with <code>load*friction*s/sqrt(s*s +
  slipVelocity^2)</code>. So a braked wheel creeps on a slope.</p>
  </html>"));
  end Wheel;
end Contact;
