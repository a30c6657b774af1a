within Earthrise.Internal;
package Glue "The functions of Resources/Include/earthrise_glue.h"
  class Link "A connection to a viewer"
    extends ExternalObject;
    function constructor
      input Boolean enabled;
      input String address;
      input String mode;
      input String start;
      input Real timeout;
      input String program;
      input String scene;
      input String arguments;
      input Real speed;
      input Boolean sendFiles;
      input String recording;
      input String video;
      input Integer width;
      input Integer height;
      input Real fps;
      output Link link;
    external "C" link = erm_new_link(enabled, address, mode, start, timeout, program, scene, arguments, speed,
      sendFiles, recording, video, width, height, fps)
      annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
    end constructor;
    function destructor
      input Link link;
    external "C" erm_free_link(link)
      annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
    end destructor;
  end Link;

  class Handle "One command that a block keeps up to date"
    extends ExternalObject;
    function constructor
      input Link link;
      input String kind "Of command";
      input String path "Of the block, for messages";
      input String name;
      input Boolean enabled;
      output Handle handle;
    external "C" handle = erm_new_thing(link, kind, path, name, enabled)
      annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
    end constructor;
    function destructor
      input Handle handle;
    external "C" erm_leave_thing(handle)
      annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
    end destructor;
  end Handle;

  impure function beginSample
    input Link link;
    input Real t;
  external "C" erm_begin(link, t)
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end beginSample;

  impure function endSample "Sends it, and after the last saves and closes the run"
    input Link link;
    input Boolean last;
  external "C" erm_end(link, last)
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end endSample;

  impure function text "An empty one says nothing"
    input Handle handle;
    input String word;
    input String value;
  external "C" erm_text(handle, word, value)
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end text;

  impure function file
    input Handle handle;
    input String word;
    input String name;
  external "C" erm_file(handle, word, name)
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end file;

  impure function numbers
    input Handle handle;
    input String word;
    input Real values[:];
  external "C" erm_numbers(handle, word, values, size(values, 1))
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end numbers;

  impure function table
    input Handle handle;
    input String word;
    input Real values[:, :];
  external "C" erm_table(handle, word, values, size(values, 1), size(values, 2))
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end table;

  impure function colors
    input Handle handle;
    input String word;
    input Real values[:, 3];
  external "C" erm_colours(handle, word, values, size(values, 1))
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end colors;

  impure function paint
    input Handle handle;
    input Real color[3];
    input Real transparency;
    input Boolean useColor;
  external "C" erm_paint(handle, color, transparency, useColor)
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end paint;

  impure function resize
    input Handle handle;
    input Real length;
    input Real width;
    input Real height;
    input Boolean centered;
  external "C" erm_resize(handle, length, width, height, centered)
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end resize;

  impure function point "Turns and stretches an arrow"
    input Handle handle;
    input Real arrow[3];
    input Real diameter;
  external "C" erm_point(handle, arrow, diameter)
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end point;

  impure function mount
    input Handle handle;
    input Real offset[3];
    input Real lengthDirection[3];
    input Real widthDirection[3];
  external "C" erm_mount(handle, offset, lengthDirection, widthDirection)
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end mount;

  impure function place
    input Handle handle;
    input Real position[3];
    input Real axes[3, 3];
    input Boolean inRows;
  external "C" erm_place(handle, position, axes, inRows)
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end place;

  impure function askRay
    input Handle handle;
    input Real length;
    input Real radius;
    input Integer mask;
  external "C" erm_ask_ray(handle, length, radius, mask)
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end askRay;

  impure function askWheel
    input Handle handle;
    input Real center[3];
    input Real axle[3];
    input Real velocity[3];
    input Real down[3];
    input Real radius;
    input Real period;
    input Integer mask;
    input Boolean swept;
  external "C" erm_ask_wheel(handle, center, axle, velocity, down, radius, period, mask, swept)
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end askWheel;

  impure function answer
    input Handle handle;
    output Boolean hit;
    output Real distance;
    output Real point[3];
    output Real normal[3];
    output Real velocity[3];
    output Real t;
  external "C" hit = erm_answer(handle, distance, point, normal, velocity, t)
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end answer;

  impure function changed "Whether these differ from those of its last call"
    input Handle handle;
    input Real values[:];
    output Boolean differ;
  external "C" differ = erm_changed(handle, values, size(values, 1))
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end changed;

  impure function askSignal "Of the signal that has the handle's name"
    input Handle handle;
    input Real start;
  external "C" erm_ask_signal(handle, start)
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end askSignal;

  impure function reading
    input Handle handle;
    output Real value;
  external "C" value = erm_reading(handle)
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end reading;

  class Path "A way through space and time"
    extends ExternalObject;
    function constructor
      input String blockName "For messages";
      input String curve;
      input Boolean closed;
      input Boolean loops;
      input Real radius;
      input Real up[3];
      input Real table[:, 8];
      output Path path;
    external "C" path = erm_new_path(blockName, curve, closed, loops, radius, up, table, size(table, 1))
      annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
    end constructor;
    function destructor
      input Path path;
    external "C" erm_free_path(path)
      annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
    end destructor;
  end Path;

  function pathDuration
    input Path path;
    output Real seconds;
  external "C" seconds = erm_path_duration(path)
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end pathDuration;

  function pathAt "The position and the quaternion, or a derivative of them"
    input Path path;
    input Real t;
    input Integer order;
    output Real state[7];
  external "C" erm_path_at(path, t, order, state)
    annotation (Include="#include \"earthrise_glue.h\"", Library="earthrise");
  end pathAt;

  function pathNumber "One of those seven, which a tool can differentiate until the order is 2"
    input Path path;
    input Real t;
    input Integer order;
    input Integer index;
    output Real number;
  protected
    Real state[7] = pathAt(path, t, order);
  algorithm
    number := state[index];
    annotation (Inline=false, derivative(noDerivative=path) = pathRate);
  end pathNumber;

  function pathRate
    input Path path;
    input Real t;
    input Integer order;
    input Integer index;
    input Real der_t;
    output Real rate;
  algorithm
    rate := pathNumber(path, t, order + 1, index)*der_t;
    annotation (Inline=true);
  end pathRate;
end Glue;
