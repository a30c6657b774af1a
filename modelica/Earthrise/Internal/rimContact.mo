within Earthrise.Internal;
function rimContact "The force of a plane on a thin wheel. All vectors are in the world"
  input Boolean found "There is a plane";
  input Real normal[3];
  input Real height "Of the wheel's centre over the plane";
  input Real axle[3];
  input Real velocity[3] "Of the centre, relative to the plane";
  input Real angularVelocity[3];
  input Real radius;
  input Real stiffness;
  input Real damping;
  input Real friction[2] "Along and across";
  input Real slipVelocity;
  output Real force[3] = zeros(3);
  output Real torque[3] = zeros(3) "About the centre";
  output Real penetration = 0;
  output Real load = 0;
protected
  Real unitAxle[3] = axle/sqrt(axle*axle);
  Real along[3] = cross(unitAxle, normal);
  Real upright = sqrt(along*along) "Cosine of the camber";
  Real across[3];
  Real lever[3];
  Real slip[3];
algorithm
  if found and radius*upright > height then
    penetration := radius*upright - height;
    // It is damped only while it presses in, or it would stick.
    load := stiffness*penetration - damping*min(0, velocity*normal);
    along := along/max(upright, 1e-9);
    across := cross(normal, along);
    lever := radius*cross(unitAxle, along);
    slip := velocity + cross(angularVelocity, lever);
    force := load*(normal - (friction[1]*(slip*along)*along + friction[2]*(slip*across)*across)/
      sqrt((slip*along)^2 + (slip*across)^2 + slipVelocity^2));
    torque := cross(lever, force);
  end if;
end rimContact;
