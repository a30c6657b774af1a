within Earthrise;
package Textures "Pictures for shapes and images, which give their names"
  import Earthrise.Internal.Glue;

  model File "An image, or a video in step with the simulation"
    extends Internal.Bases.Fitting(final kind="texture");
    parameter String file;
    parameter Types.Time start = 0 "Of its first frame, from the start of the simulation";
    parameter Real speed = 1;
    parameter Boolean repeats = false;
  initial algorithm
    Glue.file(handle, "src", file);
    Glue.numbers(handle, "start", {start});
    Glue.numbers(handle, "speed", {speed});
    Glue.text(handle, "loop", String(repeats));
  end File;

  model Stream "The latest picture of a network stream. The viewer needs --allow-streams"
    extends Internal.Bases.Fitting(final kind="texture");
    parameter String address "Such as udp://127.0.0.1:5000";
  initial algorithm
    Glue.text(handle, "stream", address);
  end Stream;

  model Camera "What a camera sees"
    extends Internal.Bases.Fitting(final kind="texture");
    parameter String camera "Its name";
    parameter Integer pixels[2] = {512,512} "Width and height";
  initial algorithm
    Glue.text(handle, "camera", camera);
    Glue.numbers(handle, "size", pixels);
  end Camera;

  model Overlay "An overlay, with all that it holds"
    extends Internal.Bases.Fitting(final kind="texture");
    parameter String overlay "Its name";
    parameter Integer pixels[2] = {512,512} "Width and height";
  initial algorithm
    Glue.text(handle, "overlay", overlay);
    Glue.numbers(handle, "size", pixels);
  end Overlay;
end Textures;
