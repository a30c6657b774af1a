within Earthrise;
package Types "Choices and quantities"
  type Length = Real (final quantity="Length", final unit="m");
  type Time = Real (final quantity="Time", final unit="s");
  type Velocity = Real (final quantity="Velocity", final unit="m/s");
  type Force = Real (final quantity="Force", final unit="N");
  type Torque = Real (final quantity="Torque", final unit="N.m");
  type Degrees = Real (final unit="deg");
  type Color = Real[3] "Red, green and blue, from 0 to 255";

  type Mode = enumeration(
      keep "Every sample is kept, and can be scrubbed",
      realTime "Drawing never holds the model up, and old poses are dropped",
      lockstep "Each sample is drawn before the model goes on");
  type Start = enumeration(
      ifNeeded "Start a viewer if the address is this machine's, and none listens there",
      never "Wait for a viewer",
      own "Start a viewer for this run alone, on a free port");
  type Body = enumeration(
      automatic "That of the terrain or the viewer's scene, and otherwise none",
      none,
      earth,
      moon);
  type Up = enumeration(z, y, minusZ, minusY);
  type ColorMap = enumeration(viridis, coolWarm, hot, jet, grey);
  type Coloring = enumeration(
      plain "One colour",
      values "A value at each point, through a colour map",
      colors "A colour at each point");
  type LightKind = enumeration(point, spot, directional, ambient);
  type Fit = enumeration(
      smaller "1 spans the window's smaller side",
      width,
      height,
      stretch "1 spans both the width and the height");
  type Curve = enumeration(bSpline, cubicSpline, bezier, polyline, circle);
  type Display = enumeration(pfd, hud, radar, map, syntheticVision);
  type Scheme = enumeration(relief, honeywell, garmin);
  type Preset = enumeration(smoke, fire, water, exhaust, contrail);
  type CloudType = enumeration(automatic "By its height and cover", altocumulus, altostratus, cirrocumulus,
    cirrostratus, cirrus, cumulonimbus, cumulus, nimbostratus, stratocumulus, stratus);

  partial function Surface "A point of a parametric surface"
    input Real u "From 0 to 1";
    input Real v "From 0 to 1";
    input Real p[:] "The block's coefficients";
    output Real point[3];
    output Real value = 0 "For Coloring.values";
    output Real color[3] = {255,255,255} "For Coloring.colors";
  end Surface;
end Types;
