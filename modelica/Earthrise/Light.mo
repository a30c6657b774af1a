within Earthrise;
model Light "A lamp; spots and directional lights shine along x"
  extends Internal.Looks.Light;
  extends Internal.Bases.Placed;
end Light;
