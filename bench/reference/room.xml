<!-- A closed room, 6 by 4 m and 2.8 m high, with one lamp that shines down. Its walls are boxes. -->
<scene>
  <terrain body="none"/>
  <frame illuminance="0" grid="0" floor="-1"/>
  <exposure ev="4.5"/>
  <display size="640x352" quality="high"/>
  <camera at="-2.8,-1.2,1.5" look-at="1,0.3,1.1" fov="80"/>
  <scenery>
    <entity name="floor" shape="box" size="6.4,4.4,0.2" at="0,0,-0.1" colour="0.7,0.66,0.6" gloss="0"/>
    <entity name="ceiling" shape="box" size="6.4,4.4,0.2" at="0,0,2.9" colour="0.9,0.9,0.9" gloss="0"/>
    <entity name="front" shape="box" size="0.2,4.4,3.2" at="3.1,0,1.4" colour="0.85,0.85,0.85" gloss="0"/>
    <entity name="back" shape="box" size="0.2,4.4,3.2" at="-3.1,0,1.4" colour="0.85,0.85,0.85" gloss="0"/>
    <entity name="left" shape="box" size="6.4,0.2,3.2" at="0,2.1,1.4" colour="0.8,0.35,0.3" gloss="0"/>
    <entity name="right" shape="box" size="6.4,0.2,3.2" at="0,-2.1,1.4" colour="0.4,0.7,0.45" gloss="0"/>
    <entity name="crate" shape="box" size="0.8,0.8,1.2" at="1.6,0.9,0.6" turn="0.98,0,0,0.2" colour="0.85,0.85,0.85" gloss="0"/>
    <entity name="ball" shape="sphere" size="0.8,0.8,0.8" at="1,-0.8,0.4" colour="0.3,0.45,0.8"/>
    <entity name="lamp" model="none" at="0.3,0,2.6">
      <light intensity="300" rot="0,-90,0" cone="110" softness="0.3" range="60" shadows="true"/>
    </entity>
  </scenery>
</scene>
