within Earthrise;
package Rotations "Matrices whose columns are a thing's axes. A*B turns by B within the axes of A"
  function about "A right-handed turn about an axis"
    input Real axis[3] "Of any length but 0";
    input Real angle "Radians";
    output Real rotation[3, 3];
  protected
    Real e[3] = axis/sqrt(axis*axis);
  algorithm
    rotation := cos(angle)*identity(3) + sin(angle)*skew(e) + (1 - cos(angle))*outerProduct(e, e);
  end about;

  function along "The shortest turn that lays x along a direction"
    input Real direction[3] "Of any length; 0 gives no turn";
    output Real rotation[3, 3];
  protected
    Real side = sqrt(direction[2]^2 + direction[3]^2);
  algorithm
    if side > 0 then
      rotation := about({0,-direction[3]/side,direction[2]/side}, atan2(side, direction[1]));
    else
      rotation := diagonal(if direction[1] < 0 then {-1,-1,1} else {1,1,1});
    end if;
  end along;

  function fromQuaternion "The turn of a quaternion"
    input Real q[4] "w, x, y and z, of any length but 0";
    output Real rotation[3, 3];
  protected
    Real s[3, 3] = skew(q[2:4]);
  algorithm
    rotation := identity(3) + 2/(q*q)*(q[1]*s + s*s);
  end fromQuaternion;
end Rotations;
