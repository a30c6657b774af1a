model Ball "It goes round once a second"
  parameter String twin = "other";
  inner Earthrise.World earthrise;
  Earthrise.Shapes.Sphere ball(name="Ball.ball", position={cos(4*asin(1)*time),sin(4*asin(1)*time),0.1});
  Earthrise.Shapes.Box other(name="Ball." + twin);
end Ball;
