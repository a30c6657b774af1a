within Earthrise;
model Trace "A line behind a point that is not itself drawn"
  extends Internal.Looks.Trace;
  extends Internal.Bases.Placed;
end Trace;
