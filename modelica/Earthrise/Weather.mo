within Earthrise;
package Weather "The air, clouds and the sea. What is negative or empty is not said, so that a scene file can say it"
  partial model Part "Any of them"
    parameter Boolean enabled = true "false leaves it out" annotation (Dialog(tab="Advanced"));
  protected
    outer World earthrise;
    parameter Internal.Glue.Handle handle =
      Internal.Glue.Handle(earthrise.link, "weather", getInstanceName(), "", enabled);
    annotation (Icon(graphics={
      Rectangle(extent={{-100,-100},{100,100}}, radius=20, fillColor={110,160,220}, fillPattern=FillPattern.Solid),
      Ellipse(extent={{-75,-35},{5,25}}, fillColor={255,255,255}, fillPattern=FillPattern.Solid, pattern=LinePattern.None),
      Ellipse(extent={{-30,-35},{75,50}}, fillColor={255,255,255}, fillPattern=FillPattern.Solid, pattern=LinePattern.None),
      Text(extent={{-150,105},{150,145}}, textString="%name", textColor={0,0,255})}));
  end Part;

  model Air "Visibility, wind, what falls, and the sea"
    extends Part;
    parameter String metar = "" "A report, over which the rest prevails";
    parameter Types.Length elevation = -1 "Of the place that is told of";
    input Types.Length visibility = -1 annotation (Dialog(enable=true));
    input Types.Velocity windSpeed = -1 annotation (Dialog(enable=true));
    input Types.Degrees windFrom = -1 "Clockwise from north" annotation (Dialog(enable=true));
    input Real rain = -1 "Millimetres an hour" annotation (Dialog(enable=true));
    input Real snow = -1 "Millimetres of water an hour" annotation (Dialog(enable=true));
    input Real seaState = -1 "From 0 to 9" annotation (Dialog(enable=true));
  initial algorithm
    Internal.Glue.text(handle, "metar", metar);
    Internal.unlessNegative(handle, "elevation", elevation);
  equation
    when earthrise.posing then
      Internal.unlessNegative(handle, "visibility", visibility);
      Internal.unlessNegative(handle, "wind-speed", windSpeed);
      Internal.unlessNegative(handle, "wind-from", windFrom);
      Internal.unlessNegative(handle, "rain", rain);
      Internal.unlessNegative(handle, "snow", snow);
      Internal.unlessNegative(handle, "sea.state", seaState);
    end when;
  end Air;

  model Cloud "One layer"
    extends Part;
    parameter Integer number(min=1, max=3) = 1;
    parameter Types.CloudType cloudType = Types.CloudType.automatic;
    input Real cover = 0.5 "From 0 to 1" annotation (Dialog(enable=true));
    input Types.Length base = 1200 "Above sea level" annotation (Dialog(enable=true));
    input Types.Length top = base + 800 annotation (Dialog(enable=true));
    parameter Boolean lightning = false;
  protected
    constant String types[11] = {"none","altocumulus","altostratus","cirrocumulus","cirrostratus","cirrus",
      "cumulonimbus","cumulus","nimbostratus","stratocumulus","stratus"};
  initial algorithm
    Internal.Glue.numbers(handle, "cloud.0.number", {number});
    Internal.Glue.text(handle, "cloud.0.type", Internal.choice(types, Integer(cloudType)));
    Internal.Glue.text(handle, "cloud.0.lightning", String(lightning));
  equation
    when earthrise.posing then
      // A ramp to 1 may pass it by a rounding error.
      Internal.Glue.numbers(handle, "cloud.0.cover", {noEvent(if abs(cover - 1) < 1e-6 then 1 else cover)});
      Internal.Glue.numbers(handle, "cloud.0.base", {base});
      Internal.Glue.numbers(handle, "cloud.0.top", {top});
    end when;
  end Cloud;

  model Fog "All fades evenly into one colour, as under water"
    extends Part;
    input Types.Length near = 0 "Where it starts" annotation (Dialog(enable=true));
    input Types.Length far = 30 "Where it hides all" annotation (Dialog(enable=true));
    input Types.Color color = {20,80,100} annotation (Dialog(enable=true, colorSelector=true));
  equation
    when earthrise.posing then
      Internal.Glue.numbers(handle, "fog.start", {near});
      Internal.Glue.numbers(handle, "fog.end", {far});
      Internal.Glue.colors(handle, "fog.colour", {color});
    end when;
  end Fog;
end Weather;
