within ;
package Earthrise "Lets a model draw itself in the Earthrise viewer, and feel what it has drawn"
  annotation (
    version="0.1.0",
    Icon(graphics={
      Rectangle(extent={{-100,-100},{100,100}}, radius=25, fillColor={12,16,32}, fillPattern=FillPattern.Solid),
      Ellipse(extent={{-45,-20},{45,70}}, fillColor={70,140,230}, fillPattern=FillPattern.Sphere),
      Polygon(points={{-90,-70},{-90,-15},{-30,5},{30,5},{90,-15},{90,-70}}, fillColor={190,190,185},
        fillPattern=FillPattern.Solid, pattern=LinePattern.None)}),
    Documentation(info="<html>
<p>Put one <a href=\"modelica://Earthrise.World\">World</a> at the top of a model, and blocks from
<a href=\"modelica://Earthrise.Shapes\">Shapes</a> anywhere below it:</p>
<pre>
model Ball
  inner Earthrise.World earthrise;
  Earthrise.Shapes.Sphere ball(diameter=0.2, position={cos(time), sin(time), 0.1}, trace=true);
end Ball;
</pre>
<p>Simulating it opens a viewer, in which the run can be played and scrubbed.
<a href=\"modelica://Earthrise.Contact\">Contact</a> feeds the scene back into the model.
Only <a href=\"modelica://Earthrise.MultiBody\">MultiBody</a> needs the Modelica Standard Library.</p>
<p>Units are SI, except that angles of view, latitude, longitude and heading are degrees. Colours run from 0 to 255.
The manual is <code>docs/modelica.md</code>.</p>
</html>"));
end Earthrise;
