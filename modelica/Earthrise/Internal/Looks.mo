within Earthrise.Internal;
package Looks "Each block, but for how it is placed"
  partial model Box "A box"
    extends Bases.Solid(final form="box");
    input Types.Length length = 1 "Along x" annotation (Dialog(group="Size"));
    input Types.Length width = 0.2 "Along y" annotation (Dialog(group="Size"));
    input Types.Length height = 0.2 "Along z" annotation (Dialog(group="Size"));
  equation
    when earthrise.posing then
      Glue.resize(handle, length, width, height, centered);
    end when;
    annotation (Icon(graphics={
      Rectangle(extent={{-70,-50},{40,20}}, fillColor={70,130,200}, fillPattern=FillPattern.Solid),
      Polygon(points={{-70,20},{-40,50},{70,50},{70,-20},{40,-50},{40,20}},
        fillColor={150,190,235}, fillPattern=FillPattern.Solid)}));
  end Box;

  partial model Sphere "A sphere"
    extends Bases.Painted(final form="sphere");
    input Types.Length diameter = 0.2 annotation (Dialog(group="Size"));
  equation
    when earthrise.posing then
      Glue.resize(handle, diameter, diameter, diameter, true);
    end when;
    annotation (Icon(graphics={
      Ellipse(extent={{-65,-65},{65,65}}, fillColor={70,130,200}, fillPattern=FillPattern.Sphere)}));
  end Sphere;

  partial model Cylinder "A cylinder along x"
    extends Bases.Solid(final form="cylinder");
    input Types.Length length = 1 annotation (Dialog(group="Size"));
    input Types.Length diameter = 0.2 annotation (Dialog(group="Size"));
    parameter Boolean marked = false "A stripe shows it turn" annotation (Dialog(group="Appearance"));
  initial algorithm
    Glue.text(handle, "marked", String(marked));
  equation
    when earthrise.posing then
      Glue.resize(handle, length, diameter, diameter, centered);
    end when;
    annotation (Icon(graphics={
      Rectangle(extent={{-70,-35},{70,35}}, fillColor={70,130,200}, fillPattern=FillPattern.HorizontalCylinder)}));
  end Cylinder;

  partial model Cone "A cone that narrows along x"
    extends Bases.Solid(final form="cone");
    input Types.Length length = 1 annotation (Dialog(group="Size"));
    input Types.Length diameter = 0.2 "Of its base" annotation (Dialog(group="Size"));
    parameter Real ratio = 0 "Of its other end's diameter to that" annotation (Dialog(group="Size"));
  initial algorithm
    Glue.numbers(handle, "ratio", {ratio});
  equation
    when earthrise.posing then
      Glue.resize(handle, length, diameter, diameter, centered);
    end when;
    annotation (Icon(graphics={
      Polygon(points={{-65,-50},{-65,50},{75,0}},
        fillColor={70,130,200}, fillPattern=FillPattern.Solid)}));
  end Cone;

  partial model Pipe "A pipe along x"
    extends Bases.Solid(final form="pipe");
    input Types.Length length = 1 annotation (Dialog(group="Size"));
    input Types.Length diameter = 0.2 "Outside" annotation (Dialog(group="Size"));
    parameter Real ratio = 0.8 "Of its bore to its diameter" annotation (Dialog(group="Size"));
  initial algorithm
    Glue.numbers(handle, "ratio", {ratio});
  equation
    when earthrise.posing then
      Glue.resize(handle, length, diameter, diameter, centered);
    end when;
    annotation (Icon(graphics={
      Rectangle(extent={{-70,-35},{55,35}}, fillColor={70,130,200}, fillPattern=FillPattern.HorizontalCylinder),
      Ellipse(extent={{35,-35},{75,35}}, fillColor={150,190,235}, fillPattern=FillPattern.Solid),
      Ellipse(extent={{43,-24},{67,24}}, fillColor={255,255,255}, fillPattern=FillPattern.Solid)}));
  end Pipe;

  partial model Beam "A bar along x whose ends are rounded about z"
    extends Bases.Solid(final form="beam");
    input Types.Length length = 1 "Between the centres of its ends" annotation (Dialog(group="Size"));
    input Types.Length width = 0.2 "Along y" annotation (Dialog(group="Size"));
    input Types.Length height = 0.1 "Along z" annotation (Dialog(group="Size"));
  equation
    when earthrise.posing then
      Glue.resize(handle, length, width, height, centered);
    end when;
    annotation (Icon(graphics={
      Rectangle(extent={{-80,-25},{80,25}}, radius=25, fillColor={70,130,200}, fillPattern=FillPattern.Solid)}));
  end Beam;

  partial model Spring "A coil spring along x"
    extends Bases.Solid(final form="spring");
    input Types.Length length = 1 annotation (Dialog(group="Size"));
    input Types.Length diameter = 0.2 "Of the coil" annotation (Dialog(group="Size"));
    input Types.Length wireDiameter = 0.02 annotation (Dialog(group="Size"));
    parameter Real windings = 8 annotation (Dialog(group="Size"));
  initial algorithm
    Glue.numbers(handle, "windings", {windings});
  equation
    when earthrise.posing then
      Glue.resize(handle, length, diameter, wireDiameter, centered);
    end when;
    annotation (Icon(graphics={
      Line(points={{-80,0},{-60,40},{-30,-40},{0,40},{30,-40},{60,40},{80,0}}, color={70,130,200}, thickness=1)}));
  end Spring;

  partial model Gearwheel "A gearwheel about x"
    extends Bases.Solid(final form="gearwheel");
    input Types.Length length = 0.1 "Its thickness" annotation (Dialog(group="Size"));
    input Types.Length diameter = 1 "Of the pitch circle" annotation (Dialog(group="Size"));
    parameter Integer teeth = 20 "Negative for a ring with teeth inside"
      annotation (Dialog(group="Size"));
  initial algorithm
    Glue.numbers(handle, "teeth", {teeth});
  equation
    when earthrise.posing then
      Glue.resize(handle, length, diameter, diameter, centered);
    end when;
    annotation (Icon(graphics={
      Rectangle(extent={{-72,-13},{72,13}}, rotation=0, fillColor={70,130,200}, fillPattern=FillPattern.Solid),
      Rectangle(extent={{-72,-13},{72,13}}, rotation=45, fillColor={70,130,200}, fillPattern=FillPattern.Solid),
      Rectangle(extent={{-72,-13},{72,13}}, rotation=90, fillColor={70,130,200}, fillPattern=FillPattern.Solid),
      Rectangle(extent={{-72,-13},{72,13}}, rotation=135, fillColor={70,130,200}, fillPattern=FillPattern.Solid),
      Ellipse(extent={{-55,-55},{55,55}}, fillColor={70,130,200}, fillPattern=FillPattern.Solid),
      Ellipse(extent={{-18,-18},{18,18}}, fillColor={255,255,255}, fillPattern=FillPattern.Solid)}));
  end Gearwheel;

  partial model Arrow "An arrow from its origin"
    extends Bases.Painted(final form="arrow");
    input Types.Length head[3] = {1,0,0} "Where it ends, in its own axes"
      annotation (Dialog(group="Size"));
    input Types.Length diameter = 0.025 "Of its shaft" annotation (Dialog(group="Size"));
  equation
    when earthrise.posing then
      Glue.point(handle, head, diameter);
    end when;
    annotation (Icon(graphics={
      Polygon(points={{-75,-10},{25,-10},{25,-32},{80,0},{25,32},{25,10},{-75,10}},
        fillColor={70,130,200}, fillPattern=FillPattern.Solid)}));
  end Arrow;

  partial model Axes "Arrows along x, y and z, in red, green and blue"
    extends Bases.Painted(final form="axes", useColor=false);
    input Types.Length length = 1 annotation (Dialog(group="Size"));
    input Types.Length diameter = 0.025 "Of their shafts" annotation (Dialog(group="Size"));
  equation
    when earthrise.posing then
      Glue.resize(handle, length, diameter, diameter, true);
    end when;
    annotation (Icon(graphics={
      Line(points={{-25,-25},{75,-25}}, color={200,30,30}, thickness=1, arrow={Arrow.None,Arrow.Filled}),
      Line(points={{-25,-25},{-25,75}}, color={30,150,50}, thickness=1, arrow={Arrow.None,Arrow.Filled}),
      Line(points={{-25,-25},{-70,-70}}, color={30,80,200}, thickness=1, arrow={Arrow.None,Arrow.Filled})}));
  end Axes;

  partial model Label "Text over its origin, facing the eye"
    extends Bases.Painted(final form="label", mask=0);
    parameter String text = "label";
    parameter Boolean showValue = false "A number and its unit follow the text";
    input Real value = 0 annotation (Dialog(enable=showValue));
    parameter Integer digits = 3 "Significant ones" annotation (Dialog(enable=showValue));
    parameter String valueUnit = "" annotation (Dialog(enable=showValue));
    input Types.Length height = 0.1 "Of its letters" annotation (Dialog(group="Size"));
  equation
    when earthrise.posing then
      Glue.text(handle, "text",
        if showValue then text + String(value, significantDigits=digits) + valueUnit else text);
      Glue.resize(handle, height, height, height, true);
    end when;
    annotation (Icon(graphics={
      Text(extent={{-80,-50},{80,50}}, textString="Abc", textColor={70,130,200})}));
  end Label;

  partial model File "A CAD file, in the file's own axes"
    extends Bases.Painted(final form="file", useColor=false);
    parameter String fileName "A path, a modelica:// or file:// name, or a built-in model"
      annotation (Dialog(loadSelector(caption="CAD file")));
    parameter String sideFiles[:] = fill("", 0) "Files that it names, such as materials and textures";
    input Real scale[3] = {1,1,1} "Along each axis" annotation (Dialog(group="Size"));
  initial algorithm
    assert(fileName <> "" or not enabled, "Earthrise: " + name + " needs a fileName.");
    Glue.file(handle, "model", fileName);
    for i in 1:size(sideFiles, 1) loop
      Glue.file(handle, "+" + String(i), sideFiles[i]);
    end for;
  equation
    when earthrise.posing then
      Glue.resize(handle, scale[1], scale[2], scale[3], true);
    end when;
    annotation (Icon(graphics={
      Polygon(points={{-55,-75},{55,-75},{55,45},{25,75},{-55,75}},
        fillColor={255,255,255}, fillPattern=FillPattern.Solid),
      Text(extent={{-48,-30},{48,20}}, textString="CAD", textColor={70,130,200})}));
  end File;

  partial model Surface "A flexible surface through a grid of points"
    extends Bases.Mapped(final form="surface", useColor=size(values, 1) + size(colors, 1) == 0);
    input Types.Length points[:, :, 3] "Rows and columns, in its own axes"
      annotation (Dialog(enable=true));
    input Real values[:, :] = fill(0.0, 0, 0) "One for each point, or none"
      annotation (Dialog(group="Values"));
    input Real colors[:, :, 3] = fill(0.0, 0, 0, 3) "One for each point, or none"
      annotation (Dialog(group="Values"));
  protected
    // OpenModelica cannot pass an array of three dimensions, so its rows are laid end to end.
    parameter Integer columns = size(points, 2) annotation (Evaluate=true);
    parameter Integer count = size(points, 1)*columns annotation (Evaluate=true);
  initial algorithm
    Glue.numbers(handle, "columns", {columns});
  equation
    when earthrise.posing then
      Glue.table(handle, "points", {points[div(k, columns) + 1, mod(k, columns) + 1, :] for k in 0:count - 1});
      if size(values, 1) > 0 then
        Glue.table(handle, "values", values);
      elseif size(colors, 1) > 0 then
        Glue.colors(handle, "point-colours",
          {colors[div(k, columns) + 1, mod(k, columns) + 1, :] for k in 0:count - 1});
      end if;
    end when;
    annotation (Icon(graphics={
      Polygon(points={{-80,-40},{-30,-25},{30,-55},{80,30},{20,25},{-35,55}},
        fillColor={150,190,235}, fillPattern=FillPattern.Solid),
      Line(points={{-30,-25},{20,25}}, color={40,70,130}),
      Line(points={{-58,8},{-5,0},{55,-12}}, color={40,70,130})}));
  end Surface;

  partial model ParametricSurface "A flexible surface whose points come from a function"
    extends Bases.Mapped(final form="surface", useColor=coloring == Types.Coloring.plain);
    replaceable function surface = Types.Surface constrainedby Types.Surface "Gives each point"
      annotation (choicesAllMatching=true);
    parameter Integer nu(min=2) = 20 "Points along u";
    parameter Integer nv(min=2) = 20 "Points along v";
    input Real p[:] = {0} "Coefficients for the function, such as time" annotation (Dialog(enable=true));
    parameter Types.Coloring coloring = Types.Coloring.plain annotation (Dialog(group="Values"));
  protected
    impure function draw
      input Glue.Handle handle;
      input Integer nu;
      input Integer nv;
      input Real p[:];
      input Types.Coloring coloring;
    protected
      Real points[nu*nv, 3];
      Real values[nu*nv];
      Real colors[nu*nv, 3];
      Real point[3];
      Real value;
      Real color[3];
    algorithm
      for k in 1:nu*nv loop
        (point,value,color) := surface(mod(k - 1, nu)/(nu - 1), div(k - 1, nu)/(nv - 1), p);
        values[k] := value;
        for i in 1:3 loop
          points[k, i] := point[i];
          colors[k, i] := color[i];
        end for;
      end for;
      Glue.table(handle, "points", points);
      if coloring == Types.Coloring.values then
        Glue.numbers(handle, "values", values);
      elseif coloring == Types.Coloring.colors then
        Glue.colors(handle, "point-colours", colors);
      end if;
    end draw;
  initial algorithm
    assert(nu >= 2 and nv >= 2, "Earthrise: " + name + " needs 2 or more points each way.");
    Glue.numbers(handle, "columns", {nu});
  algorithm
    when earthrise.posing then
      if Glue.changed(handle, p) then
        draw(handle, nu, nv, p, coloring);
      end if;
    end when;
    annotation (Icon(graphics={
      Polygon(points={{-80,-40},{-30,-25},{30,-55},{80,30},{20,25},{-35,55}},
        fillColor={150,190,235}, fillPattern=FillPattern.Solid),
      Line(points={{-30,-25},{20,25}}, color={40,70,130}),
      Line(points={{-58,8},{-5,0},{55,-12}}, color={40,70,130}),
      Text(extent={{-90,-95},{90,-55}}, textString="f(u,v)")}));
  end ParametricSurface;

  partial model Mesh "Triangles whose corners may move"
    extends Bases.Mapped(final form="mesh", useColor=size(values, 1) + size(colors, 1) == 0);
    parameter Integer triangles[:, 3] "Rows of points, from 1";
    input Types.Length points[:, 3] "In its own axes" annotation (Dialog(enable=true));
    input Real values[:] = fill(0.0, 0) "One for each point, or none"
      annotation (Dialog(group="Values"));
    input Real colors[:, 3] = fill(0.0, 0, 3) "One for each point, or none"
      annotation (Dialog(group="Values"));
  initial algorithm
    assert(min(triangles) >= 1 and max(triangles) <= size(points, 1),
      "Earthrise: " + name + ": a triangle names a point that it lacks. They count from 1.");
    Glue.table(handle, "triangles", triangles .- 1.0);
  equation
    when earthrise.posing then
      Glue.table(handle, "points", points);
      if size(values, 1) > 0 then
        Glue.numbers(handle, "values", values);
      elseif size(colors, 1) > 0 then
        Glue.colors(handle, "point-colours", colors);
      end if;
    end when;
    annotation (Icon(graphics={
      Polygon(points={{-75,-45},{10,-65},{75,10},{-15,65}},
        fillColor={150,190,235}, fillPattern=FillPattern.Solid),
      Line(points={{-75,-45},{0,0},{75,10}}, color={40,70,130}),
      Line(points={{10,-65},{0,0},{-15,65}}, color={40,70,130})}));
  end Mesh;

  partial model Flow "A tube with darts that move along inside it"
    extends Bases.Painted(final form="flow");
    input Types.Velocity speed = 1 "Of the darts; negative runs backwards"
      annotation (Dialog(enable=true));
    input Types.Length points[:, 3] = fill(0.0, 0, 3) "That it runs through; with none, it runs along x"
      annotation (Dialog(enable=true));
    input Types.Length length = 1 "If it has no points" annotation (Dialog(group="Size"));
    input Types.Length diameter = 0.1 annotation (Dialog(group="Size"));
  equation
    when earthrise.posing then
      Glue.resize(handle, length, diameter, diameter, true);
      Glue.numbers(handle, "speed", {speed});
      if size(points, 1) > 0 then
        Glue.table(handle, "points", points);
      end if;
    end when;
    annotation (Icon(graphics={
      Rectangle(extent={{-80,-30},{80,30}}, fillColor={255,255,255}, fillPattern=FillPattern.Solid),
      Polygon(points={{-66,-18},{-34,0},{-66,18}},
        fillColor={70,130,200}, fillPattern=FillPattern.Solid),
      Polygon(points={{-16,-18},{16,0},{-16,18}},
        fillColor={70,130,200}, fillPattern=FillPattern.Solid),
      Polygon(points={{34,-18},{66,0},{34,18}},
        fillColor={70,130,200}, fillPattern=FillPattern.Solid)}));
  end Flow;

  partial model Light "A lamp; spots and directional lights shine along x"
    extends Bases.Named;
    parameter Types.LightKind kind = Types.LightKind.point;
    input Real intensity = 1000 "Candela, or lux if it is directional or ambient"
      annotation (Dialog(enable=true));
    input Types.Color color = {255,255,255} "Only its hue counts"
      annotation (Dialog(colorSelector=true));
    parameter Types.Degrees cone = 40 "A spot's full width, at half its intensity";
    parameter Boolean shadows = false "A spot casts them";
    parameter Boolean seen = false "The lamp of a point or a spot is shown";
  protected
    constant String kinds[4] = {"point","spot","directional","ambient"};
    parameter Boolean isLocal = kind == Types.LightKind.point or kind == Types.LightKind.spot;
  initial algorithm
    Glue.text(handle, "model", "none");
    Glue.text(handle, "light.0.name", "lamp");
    Glue.text(handle, "light.0.type", Internal.choice(kinds, Integer(kind)));
    if kind == Types.LightKind.spot then
      Glue.numbers(handle, "light.0.cone", {cone});
      Glue.text(handle, "light.0.shadows", String(shadows));
    elseif kind == Types.LightKind.directional then
      Glue.numbers(handle, "light.0.rot", {0,0,0});
    end if;
    if isLocal then
      Glue.text(handle, "light.0.seen", String(seen));
    end if;
  equation
    when earthrise.posing then
      Glue.numbers(handle, if isLocal then "light.0.intensity" else "light.0.illuminance", {intensity});
      Glue.colors(handle, "light.0.colour", {color});
    end when;
    annotation (Icon(graphics={
      Line(points={{-75,0},{75,0}}, color={230,160,20}, rotation=0),
      Line(points={{-75,0},{75,0}}, color={230,160,20}, rotation=45),
      Line(points={{-75,0},{75,0}}, color={230,160,20}, rotation=90),
      Line(points={{-75,0},{75,0}}, color={230,160,20}, rotation=135),
      Ellipse(extent={{-40,-40},{40,40}}, fillColor={255,215,70}, fillPattern=FillPattern.Solid)}));
  end Light;

  partial model Trace "A line behind a point that is not itself drawn"
    extends Bases.Traced(trace=true);
  initial algorithm
    Glue.text(handle, "model", "none");
    annotation (Icon(graphics={
      Line(points={{-75,-55},{-45,60},{15,-55},{60,40}}, color={237,89,48}, thickness=1, smooth=Smooth.Bezier),
      Ellipse(extent={{48,28},{72,52}}, fillColor={70,130,200}, fillPattern=FillPattern.Sphere)}));
  end Trace;

  partial model Particles "Smoke, fire or spray, which leaves along x"
    extends Bases.Named;
    parameter Types.Preset preset = Types.Preset.smoke "It gives all that is negative or empty here";
    input Boolean on = true annotation (Dialog(enable=true));
    input Real rate = -1 "Particles a second" annotation (Dialog(enable=true));
    input Types.Velocity speed = 3 "Along x" annotation (Dialog(enable=true));
    input Types.Velocity spread = -1 "The deviation of each part of the velocity" annotation (Dialog(enable=true));
    parameter Types.Length extent[3] = {0,0,0} "Of the line, area or box in which they start";
    parameter Types.Time lifetime = -1;
    parameter Real drag = -1 "Each second";
    parameter Real gravity[:] = fill(0.0, 0) "One share of it; negative rises";
    parameter Types.Length sizes[:] = fill(0.0, 0) annotation (Dialog(group="Over a particle's life"));
    parameter Real opacities[:] = fill(0.0, 0) annotation (Dialog(group="Over a particle's life"));
    parameter Real spins[:] = fill(0.0, 0) "Degrees a second" annotation (Dialog(group="Over a particle's life"));
    parameter Real glows[:] = fill(0.0, 0) "Candela per square metre"
      annotation (Dialog(group="Over a particle's life"));
    parameter Real colors[:, 3] = fill(0.0, 0, 3) "From 0 to 255" annotation (Dialog(group="Over a particle's life"));
    parameter String texture = "" "A picture in place of a puff";
  protected
    constant String presets[5] = {"smoke","fire","water","exhaust","contrail"};
  initial algorithm
    Glue.text(handle, "model", "none");
    Glue.text(handle, "emitter.0.preset", Internal.choice(presets, Integer(preset)));
    Glue.file(handle, "emitter.0.texture", texture);
    if extent*extent > 0 then
      // Body axes have z down.
      Glue.numbers(handle, "emitter.0.extent",
        if abs(earthrise.upward[2]) > 0 then {extent[1],extent[3],extent[2]} else extent);
    end if;
    Internal.unlessNegative(handle, "emitter.0.lifetime", lifetime);
    Internal.unlessNegative(handle, "emitter.0.drag", drag);
    if size(gravity, 1) > 0 then
      Glue.numbers(handle, "emitter.0.gravity", gravity);
    end if;
    if size(sizes, 1) > 0 then
      Glue.numbers(handle, "emitter.0.size", sizes);
    end if;
    if size(opacities, 1) > 0 then
      Glue.numbers(handle, "emitter.0.opacity", opacities);
    end if;
    if size(spins, 1) > 0 then
      Glue.numbers(handle, "emitter.0.spin", spins);
    end if;
    if size(glows, 1) > 0 then
      Glue.numbers(handle, "emitter.0.glow", glows);
    end if;
    if size(colors, 1) > 0 then
      Glue.colors(handle, "emitter.0.colours", colors);
    end if;
  equation
    when earthrise.posing then
      Glue.text(handle, "emitter.0.on", String(on));
      Glue.numbers(handle, "emitter.0.velocity", {speed,0,0});
      Internal.unlessNegative(handle, "emitter.0.rate", rate);
      Internal.unlessNegative(handle, "emitter.0.spread", spread);
    end when;
    annotation (Icon(graphics={
      Ellipse(extent={{-75,-12},{-51,12}}, fillColor={120,120,125}, fillPattern=FillPattern.Sphere),
      Ellipse(extent={{-42,-20},{2,24}}, fillColor={160,160,165}, fillPattern=FillPattern.Sphere),
      Ellipse(extent={{8,-25},{80,47}}, fillColor={200,200,205}, fillPattern=FillPattern.Sphere)}));
  end Particles;

  partial model Downwash "The dust, snow or spray that a rotor raises"
    extends Bases.Named;
    parameter Types.Length diameter = 10.8 "Of the rotor";
    input Real thrust = 1 "1 in a hover" annotation (Dialog(enable=true));
    parameter String surface = "" "Such as sand or snow; empty for the ground's";
  initial algorithm
    Glue.text(handle, "model", "none");
    Glue.numbers(handle, "downwash.diameter", {diameter});
    Glue.text(handle, "downwash.surface", surface);
  equation
    when earthrise.posing then
      Glue.numbers(handle, "downwash.thrust", {thrust});
    end when;
    annotation (Icon(graphics={
      Line(points={{-60,50},{60,50}}, color={40,70,130}, thickness=1),
      Ellipse(extent={{-85,-65},{-30,-10}}, fillColor={215,180,130}, fillPattern=FillPattern.Sphere),
      Ellipse(extent={{30,-65},{85,-10}}, fillColor={215,180,130}, fillPattern=FillPattern.Sphere)}));
  end Downwash;

  partial model Ray "Finds the first thing along its x axis"
    extends Bases.Named;
    input Types.Length length = 10 "How far it reaches" annotation (Dialog(enable=true));
    parameter Types.Length radius = 0 "Of a sphere that moves along it; 0 for a line";
    parameter Integer mask = 1
      "It meets things whose masks share a bit with this, or all if it is 0. The ground's is 1";
    parameter Boolean drawn = false "An arrow shows it, as far as it gets"
      annotation (Dialog(group="Appearance"));
    parameter Types.Color color = {220,40,30}
      annotation (Dialog(group="Appearance", colorSelector=true));
    parameter Types.Length diameter = 0.01 "Of that arrow" annotation (Dialog(group="Appearance"));
    output Boolean hit(start=false, fixed=true);
    discrete output Types.Length distance "Its length, if there is no hit";
    discrete output Types.Length point[3](each start=0, each fixed=true) "In the world";
    discrete output Real normal[3](each start=0, each fixed=true) "Of unit length, on the ray's side";
    discrete output Types.Velocity velocity[3](each start=0, each fixed=true) "Of the surface there";
  initial algorithm
    distance := length;
    if drawn then
      Glue.text(handle, "shape", "arrow");
      Glue.numbers(handle, "mask", {0});
      Glue.resize(handle, 0, diameter, diameter, true);
      Glue.paint(handle, color, 0, true);
    end if;
  equation
    when earthrise.posing then
      Glue.askRay(handle, length, radius, mask);
    end when;
    when earthrise.asking then
      (hit,distance,point,normal,velocity) = Glue.answer(handle);
    end when;
    annotation (Icon(graphics={
      Rectangle(extent={{55,-70},{75,70}}, fillColor={70,130,200}, fillPattern=FillPattern.Solid),
      Line(points={{-80,0},{55,0}}, color={220,40,30}, thickness=1, arrow={Arrow.None,Arrow.Filled})}));
  end Ray;
end Looks;
