within Earthrise;
model World "The viewer, and the scene in which all blocks are drawn"
  import Earthrise.Internal.Glue;

  parameter Boolean enabled = true "false: no viewer and no samples; wheels stand on the floor";
  parameter Types.Time samplePeriod(min=1e-9) = 0.01
    "Between poses, and between questions of rays and wheels";
  parameter Types.Mode mode = Types.Mode.keep "What the viewer does with samples";
  parameter Real speed(min=0) = if mode == Types.Mode.realTime then 1 else 0
    "Simulated seconds in each real one, at most; 0 for no pacing";
  parameter Types.Up up = Types.Up.z "The axis that points up";

  parameter String address = "" "HOST:PORT; empty for $EARTHRISE_ADDRESS, or else 127.0.0.1:5600"
    annotation (Dialog(tab="Viewer"));
  parameter Types.Start startViewer = Types.Start.ifNeeded "When to start one"
    annotation (Dialog(tab="Viewer"));
  parameter String program = "" "The viewer to start; empty for the one installed with this library"
    annotation (Dialog(tab="Viewer"));
  parameter String scene = "" "A scene file for a viewer that is started"
    annotation (Dialog(tab="Viewer"));
  parameter String arguments = "" "More for its `earthrise run`. Put 'single quotes' around blanks"
    annotation (Dialog(tab="Viewer"));
  parameter Types.Time timeout = 30 "How long to wait for the viewer to come, or to answer"
    annotation (Dialog(tab="Viewer"));
  parameter Boolean sendFiles = true "false: files are named in the viewer's asset folders"
    annotation (Dialog(tab="Viewer"));

  parameter Types.Body body = Types.Body.automatic "The planet"
    annotation (Dialog(tab="Scene", group="Planet"));
  parameter String terrain = "" "An elevation raster" annotation (Dialog(tab="Scene", group="Planet"));
  parameter String imagery = "" "An image raster" annotation (Dialog(tab="Scene", group="Planet"));
  parameter Boolean usePlace = false "false: the origin is in the middle of the finest raster"
    annotation (Dialog(tab="Scene", group="Planet"));
  parameter Types.Degrees latitude = 0 "Of the origin"
    annotation (Dialog(tab="Scene", group="Planet", enable=usePlace));
  parameter Types.Degrees longitude = 0 "Of the origin"
    annotation (Dialog(tab="Scene", group="Planet", enable=usePlace));
  parameter Types.Length height = 0 "Of the origin, over the ground"
    annotation (Dialog(tab="Scene", group="Planet", enable=usePlace));
  parameter Types.Degrees heading = 90 "Of the x axis, clockwise from north"
    annotation (Dialog(tab="Scene", group="Planet"));
  parameter String date = "" "UTC at the start, such as 2026-06-21T18:00:00Z"
    annotation (Dialog(tab="Scene", group="Planet"));
  parameter Types.Length grid = -1 "Between the grid's lines; 0 for no grid, and -1 to suit the distance"
    annotation (Dialog(tab="Scene", group="No planet"));
  parameter Types.Length floor = 0 "Height of the grid"
    annotation (Dialog(tab="Scene", group="No planet"));
  parameter Boolean useBackground = false "false: the usual backdrop"
    annotation (Dialog(tab="Scene", group="No planet"));
  parameter Types.Color background = {255,255,255}
    annotation (Dialog(tab="Scene", group="No planet", colorSelector=true, enable=useBackground));
  parameter String skyBox[6] = fill("", 6) "Pictures: north, east, south, west, up and down"
    annotation (Dialog(tab="Scene", group="Sky"));

  parameter String recording = "" "A file to save the run in at its end, such as run.rec"
    annotation (Dialog(tab="Output"));
  parameter String video = "" "A video to make of it, such as run.mp4"
    annotation (Dialog(tab="Output"));
  parameter Integer videoSize[2] = {1280,720} "Width and height" annotation (Dialog(tab="Output"));
  parameter Real fps = 30 "The video's frames a second" annotation (Dialog(tab="Output"));

  final parameter Real upward[3] = {0,if up == Types.Up.y then 1 elseif up == Types.Up.minusY then -1 else 0,
    if up == Types.Up.z then 1 elseif up == Types.Up.minusZ then -1 else 0};
  final parameter Glue.Link link = Glue.Link(enabled, address, Internal.choice(modes, Integer(mode)),
    Internal.choice(starts, Integer(startViewer)), timeout, program, scene, arguments, speed, sendFiles,
    recording, video, videoSize[1], videoSize[2], fps);
  // A sample takes two rounds of its event, so that no block's equations depend on another's.
  Boolean posing(start=false, fixed=true) "The first round: blocks say where they are";
  Boolean asking(start=false, fixed=true) "The second: the step is sent, and its rays are answered";
protected
  constant String modes[3] = {"keep","real-time","lockstep"};
  constant String starts[3] = {"if-needed","never","own"};
  constant String bodies[4] = {"","none","earth","moon"};
  constant String ups[4] = {"","y","-z","-y"};
  constant String faces[6] = {"north","east","south","west","up","down"};
  constant String path = getInstanceName();
  parameter Glue.Handle ground = Glue.Handle(link, "terrain", path, "", true);
  parameter Glue.Handle frame = Glue.Handle(link, "frame", path, "", true);
  parameter Glue.Handle clock = Glue.Handle(link, "time", path, "", true);
  parameter Glue.Handle sky = Glue.Handle(link, "skybox", path, "", true);
  parameter Types.Time startTime(fixed=false);
  Boolean odd(start=false, fixed=true);
  Boolean last(start=false, fixed=true);
initial equation
  startTime = time;
initial algorithm
  assert(samplePeriod >= 1e-9, "Earthrise: samplePeriod must be a nanosecond or more.");
  Glue.text(ground, "body", Internal.choice(bodies, Integer(body)));
  Glue.file(ground, "elevation.0.src", terrain);
  Glue.file(ground, "imagery.0.src", imagery);

  // What is left at its default is not said, so that a scene file can say it.
  Glue.text(frame, "up", Internal.choice(ups, Integer(up)));
  if usePlace then
    Glue.numbers(frame, "pos", {latitude,longitude,height});
    Glue.text(frame, "datum", "ground");
  end if;
  if abs(heading - 90) > 0 then
    Glue.numbers(frame, "heading", {heading});
  end if;
  if grid >= 0 then
    Glue.numbers(frame, "grid", {grid});
  end if;
  if abs(floor) > 0 then
    Glue.numbers(frame, "floor", {floor});
  end if;
  if useBackground then
    Glue.colors(frame, "background", {background});
  end if;
  Glue.text(clock, "utc", date);
  for i in 1:6 loop
    Glue.file(sky, faces[i], skyBox[i]);
  end for;
equation
  when {sample(startTime, if enabled then samplePeriod else 1e30),terminal()} then
    odd = not pre(odd);
    last = terminal();
  end when;
  posing = change(odd) and enabled;
  asking = pre(posing);
  when posing then
    Glue.beginSample(link, time);
  end when;
  when asking then
    Glue.endSample(link, last);
  end when;
  annotation (
    defaultComponentName="earthrise",
    defaultComponentPrefixes="inner",
    missingInnerMessage="No inner Earthrise.World named earthrise was found, so one with defaults is used.",
    Icon(graphics={
      Rectangle(extent={{-100,-100},{100,100}}, radius=25, fillColor={12,16,32}, fillPattern=FillPattern.Solid),
      Ellipse(extent={{-45,-20},{45,70}}, fillColor={70,140,230}, fillPattern=FillPattern.Sphere),
      Polygon(points={{-90,-70},{-90,-15},{-30,5},{30,5},{90,-15},{90,-70}}, fillColor={190,190,185},
        fillPattern=FillPattern.Solid, pattern=LinePattern.None),
      Text(extent={{-150,105},{150,145}}, textString="%name", textColor={0,0,255})}),
    Documentation(info="<html>
<p>Declare it once, as <code>inner Earthrise.World earthrise</code>. At each sample, and at the end of the
simulation, all blocks' poses go to the viewer as one step. Rays and wheels then get answers about that step, whatever
the viewer is drawing, so results do not depend on timing.</p>
<p>A viewer that does not come, or refuses a block, is an error. One that goes later gives a warning, and the
simulation goes on.</p>
</html>"));
end World;
