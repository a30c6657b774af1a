within Earthrise;
package Controls "What the user works with the mouse. Their outputs change at samples, and until the first they are `start`"
  import Earthrise.Internal.Glue;

  model Reading "The value of any signal of the viewer's, such as terrain-alert"
    parameter String signal;
    parameter Real start = 0 "While the viewer has none";
    parameter Boolean enabled = true "false keeps it at its start" annotation (Dialog(tab="Advanced"));
    discrete output Real y(start=start, fixed=true);
  protected
    outer World earthrise;
    parameter Glue.Handle handle = Glue.Handle(earthrise.link, "reading", getInstanceName(), signal, enabled);
  initial algorithm
    Glue.askSignal(handle, start);
  equation
    when earthrise.asking then
      y = Glue.reading(handle);
    end when;
  end Reading;

  partial model Control "Any of the three"
    extends Overlays.Element;
    parameter String text = "" "Its label, in which {NAME:.2f} shows a signal. Its own has its name";
  protected
    parameter Real first;
    Reading reading(signal=name, start=first, enabled=enabled);
  initial algorithm
    Glue.text(handle, "text", text);
    Glue.numbers(handle, "value", {first});
  end Control;

  model Slider "A number"
    extends Control(final form="slider", final first=start);
    parameter Real limits[2] = {0,1};
    parameter Real start = limits[1];
    parameter Real step = 0 "0 for none";
    output Real y = reading.y;
  initial algorithm
    Glue.numbers(handle, "limits", limits);
    Glue.numbers(handle, "step", {step});
  end Slider;

  model CheckBox "On or off"
    extends Control(final form="check-box", final first=if start then 1 else 0);
    parameter Boolean start = false;
    output Boolean y = reading.y > 0.5;
  end CheckBox;

  model Button "True while it is held"
    extends Control(final form="button", final first=0);
    output Boolean y = reading.y > 0.5;
    output Real clicks = count.y "How many there have been, so that none is missed between samples";
  protected
    Reading count(signal=name + ".clicks", enabled=enabled);
  end Button;
end Controls;
