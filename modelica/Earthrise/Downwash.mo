within Earthrise;
model Downwash "The dust, snow or spray that a rotor raises"
  extends Internal.Looks.Downwash;
  extends Internal.Bases.Placed;
end Downwash;
