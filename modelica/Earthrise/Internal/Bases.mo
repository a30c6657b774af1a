within Earthrise.Internal;
package Bases "What blocks have in common"
  partial model Named "Any block"
    parameter Boolean enabled = true "false leaves it out" annotation (Dialog(tab="Advanced"));
    parameter String name = getInstanceName() "In the viewer, and for other blocks to refer to"
      annotation (Dialog(tab="Advanced"));
  protected
    outer World earthrise;
    parameter Glue.Handle handle = Glue.Handle(earthrise.link, "entity", getInstanceName(), name, enabled);
    annotation (Icon(graphics={
      Rectangle(extent={{-100,-100},{100,100}}, radius=20, lineColor={40,70,130}, fillColor={240,244,250},
        fillPattern=FillPattern.Solid),
      Text(extent={{-150,105},{150,145}}, textString="%name", textColor={0,0,255})}));
  end Named;

  partial model Fitting "A block that is one command with a name, and no entity"
    parameter Boolean enabled = true "false leaves it out" annotation (Dialog(tab="Advanced"));
    parameter String name = getInstanceName() "In the viewer, and for other blocks to refer to"
      annotation (Dialog(tab="Advanced"));
  protected
    outer World earthrise;
    parameter String kind;
    parameter Glue.Handle handle = Glue.Handle(earthrise.link, kind, getInstanceName(), name, enabled);
  initial algorithm
    Glue.text(handle, "name", name);
    annotation (Icon(graphics={
      Rectangle(extent={{-100,-100},{100,100}}, radius=20, fillColor={24,28,36}, fillPattern=FillPattern.Solid),
      Line(points={{-75,-30},{-35,40},{15,-45},{75,25}}, color={255,190,25}, thickness=0.5, smooth=Smooth.Bezier),
      Text(extent={{-150,105},{150,145}}, textString="%name", textColor={0,0,255})}));
  end Fitting;

  partial model Mounted "A block that sits on a frame"
    extends Named;
    parameter Types.Length offset[3] = {0,0,0} "Of its origin, in the frame"
      annotation (Dialog(group="Place"));
    parameter Real lengthDirection[3] = {1,0,0} "Its x axis, in the frame"
      annotation (Dialog(group="Place"));
    parameter Real widthDirection[3] = {0,1,0} "Near its y axis, in the frame"
      annotation (Dialog(group="Place"));
  initial algorithm
    Glue.mount(handle, offset, lengthDirection, widthDirection);
  end Mounted;

  partial model Placed "A block whose frame is given by expressions"
    extends Mounted;
    input Types.Length position[3] = {0,0,0} "Of the frame" annotation (Dialog(group="Place"));
    input Real rotation[3, 3] = identity(3) "Its columns are the frame's axes"
      annotation (Dialog(group="Place"));
    parameter String parent = "" "The name of a block in whose axes those two are; empty for the world"
      annotation (Dialog(group="Place"));
  initial algorithm
    Glue.text(handle, "parent", parent);
  equation
    when earthrise.posing then
      Glue.place(handle, position, rotation, false);
    end when;
  end Placed;

  partial model Traced "A block that can leave a line behind it"
    extends Named;
    parameter Boolean trace = false "A line follows its origin" annotation (Dialog(tab="Trace"));
    parameter Types.Color traceColor = {237,89,48} annotation (Dialog(tab="Trace", colorSelector=true));
    parameter Types.Length traceWidth = 0.01 annotation (Dialog(tab="Trace"));
    parameter Types.Length traceLength = 5 "Older parts are cut off" annotation (Dialog(tab="Trace"));
  initial algorithm
    if trace then
      Glue.colors(handle, "trace.colour", {traceColor});
      Glue.numbers(handle, "trace.width", {traceWidth});
      Glue.numbers(handle, "trace.length", {traceLength});
    end if;
  end Traced;

  partial model Painted "A shape"
    extends Traced;
    input Types.Color color = {70,130,200} annotation (Dialog(group="Appearance", colorSelector=true));
    input Real transparency = 0 "From 0 to 1" annotation (Dialog(group="Appearance"));
    parameter Real gloss = 0.5 "From 0, matte, to 1" annotation (Dialog(group="Appearance"));
    parameter Boolean useColor = true "false keeps its own colours"
      annotation (Dialog(group="Appearance"));
    parameter Integer mask = 1 "A ray or a wheel meets it if their masks share a bit; 0 for none"
      annotation (Dialog(group="Appearance"));
    parameter String texture = "" "The name of a Textures block to show on it"
      annotation (Dialog(group="Appearance"));
  protected
    parameter String form;
  initial algorithm
    Glue.text(handle, "texture", texture);
    Glue.text(handle, "shape", form);
    Glue.numbers(handle, "gloss", {gloss});
    Glue.numbers(handle, "mask", {mask});
  equation
    when earthrise.posing then
      Glue.paint(handle, color, transparency, useColor);
    end when;
  end Painted;

  partial model Solid "A shape that has a length"
    extends Painted;
    parameter Boolean centered = true "false: it starts at its origin, and runs along x"
      annotation (Dialog(group="Place"));
  end Solid;

  partial model Mapped "A shape whose points may have values"
    extends Painted;
    parameter Types.ColorMap colorMap = Types.ColorMap.viridis "For values"
      annotation (Dialog(group="Values"));
    parameter Real range[2] = {0,0} "The values at the map's ends; {0,0} for the least and the greatest"
      annotation (Dialog(group="Values"));
    parameter Boolean wireframe = false "Only its edges are drawn"
      annotation (Dialog(group="Appearance"));
  protected
    constant String maps[5] = {"viridis","cool-warm","hot","jet","grey"};
  initial algorithm
    Glue.text(handle, "colour-map", Internal.choice(maps, Integer(colorMap)));
    Glue.text(handle, "wireframe", String(wireframe));
    if abs(range[1]) + abs(range[2]) > 0 then
      Glue.numbers(handle, "range", range);
    end if;
  end Mapped;

  partial model View "A camera"
    extends Named;
    input Types.Length eye[3] = {3,-4,2} "Where it is" annotation (Dialog(enable=true));
    input Types.Length lookAt[3] = {0,0,0} "What it looks at" annotation (Dialog(enable=true));
    input Types.Degrees fov = 50 "From the left edge to the right" annotation (Dialog(enable=true));
    parameter String watch = "" "The name of a block from which lookAt counts, along the world's axes";
    parameter Real viewport[4] = {0,0,0,0}
      "Left, top, width and height, as shares of the window; zeros share it with other cameras";
    parameter Boolean hidden = false "It has no part of the window, and serves a texture";
  protected
    parameter Glue.Handle camera = Glue.Handle(earthrise.link, "camera", getInstanceName(), name, enabled);
  initial algorithm
    Glue.text(camera, "name", name);
    Glue.text(camera, "watch", watch);
    Glue.text(camera, "hidden", if hidden then "true" else "");
    if viewport*viewport > 0 then
      Glue.numbers(camera, "viewport", viewport);
    end if;
  equation
    when earthrise.posing then
      Glue.numbers(camera, "at", eye);
      Glue.numbers(camera, "look-at", lookAt);
      Glue.numbers(camera, "fov", {fov});
    end when;
    annotation (Icon(graphics={
      Rectangle(extent={{-70,-35},{25,35}}, radius=8, fillColor={70,80,100}, fillPattern=FillPattern.Solid),
      Polygon(points={{25,0},{75,35},{75,-35}}, fillColor={70,80,100}, fillPattern=FillPattern.Solid)}));
  end View;
end Bases;
