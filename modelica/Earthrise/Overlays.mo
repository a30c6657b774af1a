within Earthrise;
package Overlays "Flat drawing and instruments over the picture. x is to the right, and y down"
  import Earthrise.Internal.Glue;

  partial model Element "Any of them"
    extends Internal.Bases.Fitting(final kind="overlay");
    input Real at[2] = {0.02,0.02} "Where the point `align` of its box lies" annotation (Dialog(enable=true));
    input Real extent[2] = {0,0} "Of its box; zeros for the usual" annotation (Dialog(enable=true));
    parameter Real align[2] = {0,0} "In shares of its box";
    input Types.Degrees turn = 0 "Clockwise" annotation (Dialog(enable=true));
    input Real opacity = 1 annotation (Dialog(enable=true));
    input Boolean visible = true annotation (Dialog(enable=true));
    parameter Integer layer = 0 "Higher ones are drawn later, and otherwise they go by their names";
    parameter String parent = "" "The name of a Group";
    parameter Types.Fit fit = Types.Fit.smaller annotation (Dialog(group="With no parent"));
    parameter Real anchor[2] = {0,0} "Its origin, in shares of the window" annotation (Dialog(group="With no parent"));
    parameter String window = "" "The title of a window of its own; none, if it only serves a texture"
      annotation (Dialog(group="With no parent"));
  protected
    parameter String form;
    constant String fits[4] = {"smaller","width","height","stretch"};
  initial algorithm
    Glue.text(handle, "type", form);
    Glue.text(handle, "parent", parent);
    Glue.text(handle, "window", window);
    Glue.text(handle, "fit", Internal.choice(fits, Integer(fit)));
    Glue.numbers(handle, "anchor", anchor);
    Glue.numbers(handle, "align", align);
    Glue.numbers(handle, "layer", {layer});
  equation
    when earthrise.posing then
      Glue.numbers(handle, "at", at);
      Internal.unlessZeros(handle, "size", extent);
      Glue.numbers(handle, "turn", {turn});
      Glue.numbers(handle, "opacity", {opacity});
      Glue.text(handle, "hidden", String(not visible));
    end when;
  end Element;

  partial model Colored "One with a colour"
    extends Element;
    input Types.Color color = {255,255,255} annotation (Dialog(enable=true, colorSelector=true));
  equation
    when earthrise.posing then
      Glue.colors(handle, "colour", {color});
    end when;
  end Colored;

  model Group "Moves, turns and scales those that name it as their parent"
    extends Element(final form="group", at={0,0});
    input Real scale = 1 annotation (Dialog(enable=true));
    parameter Boolean clip = false "They are cut to its box";
  initial algorithm
    Glue.text(handle, "clip", String(clip));
  equation
    when earthrise.posing then
      Glue.numbers(handle, "scale", {scale});
    end when;
  end Group;

  model Text "Text, in which {NAME:.2f} shows a Signal"
    extends Colored(final form="text");
    parameter String text = "";
    parameter Real textSize = 0.04;
    parameter String font = "" "Such as DejaVu Sans Mono Bold";
  initial algorithm
    Glue.text(handle, "text", text);
    Glue.text(handle, "font", font);
    Glue.numbers(handle, "text-size", {textSize});
  end Text;

  model Line "A line through points"
    extends Colored(final form="line", at={0,0});
    input Real points[:, 2] annotation (Dialog(enable=true));
    parameter Real width = 0.004;
  initial algorithm
    Glue.numbers(handle, "width", {width});
  equation
    when earthrise.posing then
      Glue.table(handle, "points", points);
    end when;
  end Line;

  model Polygon "A filled polygon"
    extends Colored(final form="polygon", at={0,0});
    input Real points[:, 2] annotation (Dialog(enable=true));
  equation
    when earthrise.posing then
      Glue.table(handle, "points", points);
    end when;
  end Polygon;

  model Image "Shows a texture"
    extends Element(final form="image", extent={0.4,0.3});
    parameter String texture "The name of a Textures block";
  initial algorithm
    Glue.text(handle, "texture", texture);
  end Image;

  model Signal "A value for texts, scopes and engine gauges, which give its name"
    extends Internal.Bases.Fitting(final kind="signal");
    input Real u annotation (Dialog(enable=true));
  equation
    when earthrise.posing then
      Glue.numbers(handle, "value", {u});
    end when;
  end Signal;

  model Scope "Plots signals against time"
    extends Element(final form="scope");
    parameter String signals "Their names, with commas between them";
    parameter Types.Time seconds = 10;
    parameter Real limits[2] = {0,0} "Zeros to suit the values";
  initial algorithm
    Glue.text(handle, "signal", signals);
    Glue.numbers(handle, "seconds", {seconds});
    Internal.unlessZeros(handle, "limits", limits);
  end Scope;

  model Instrument "A display of how a block flies, and of the ground around it"
    extends Element(final form=Internal.choice(displays, Integer(display)), extent={0.4,0.4});
    parameter Types.Display display = Types.Display.pfd;
    parameter String target "The name of a block, such as body.name";
    parameter String engines = "" "The names of up to four signals, with commas between them";
    parameter Types.Scheme scheme = Types.Scheme.relief "Of a map or synthetic vision";
    input Types.Length range = -1 "Negative for the usual" annotation (Dialog(enable=true));
    input Types.Degrees tilt = -5 "Of a radar" annotation (Dialog(enable=true));
    input Real gain = 0 "Of a radar, in decibels" annotation (Dialog(enable=true));
  protected
    constant String displays[5] = {"pfd","hud","radar","map","synthetic-vision"};
    constant String schemes[3] = {"relief","honeywell","garmin"};
  initial algorithm
    Glue.text(handle, "entity", target);
    Glue.text(handle, "signal", engines);
    Glue.text(handle, "scheme", Internal.choice(schemes, Integer(scheme)));
  equation
    when earthrise.posing then
      Internal.unlessNegative(handle, "range", range);
      Glue.numbers(handle, "tilt", {tilt});
      Glue.numbers(handle, "gain", {gain});
    end when;
  end Instrument;
end Overlays;
