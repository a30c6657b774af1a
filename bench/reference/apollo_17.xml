<!-- An eye 2 m over the rim of a crater 120 m from the landing site, at the hour of the landing. -->
<scene>
  <terrain body="moon">
    <elevation src="../../../shared/data/terrain/moon/LDEM_4.LBL"/>
    <elevation src="../../../shared/data/terrain/moon/apollo17_118m.tif"/>
    <imagery src="../../../shared/data/terrain/moon/lroc_color_poles_2k.tif"/>
    <detail seed="1"/>
  </terrain>
  <time utc="1972-12-11T19:55:00Z"/>
  <display size="640x352" fov="60" quality="high"/>
  <scenery>
    <entity name="eye" main="true" model="none" pos="20.18856,30.77634,2" datum="ground" rot="12,-11,0"/>
  </scenery>
</scene>
