within Earthrise;
model Particles "Smoke, fire or spray, which leaves along x"
  extends Internal.Looks.Particles;
  extends Internal.Bases.Placed;
end Particles;
