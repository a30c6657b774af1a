<!-- An eye 2 m over the valley of Taurus-Littrow, in the early morning. -->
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
    <entity name="eye" main="true" model="none" pos="20.1911,30.7723,2" datum="ground" rot="150,-8,0"/>
  </scenery>
</scene>
