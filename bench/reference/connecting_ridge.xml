<!-- An eye 2 m over Connecting Ridge, along the edge of a shadow. The Sun is 1.8 degrees high. -->
<scene>
  <terrain body="moon">
    <elevation src="../../../shared/data/terrain/moon/LDEM_4.LBL"/>
    <elevation src="../../../shared/data/terrain/moon/south_pole_80s_400m.tif"/>
    <elevation src="../../../shared/data/terrain/moon/shackleton_200m.tif"/>
    <elevation src="../../../shared/data/terrain/moon/connecting_ridge_40m.tif"/>
    <imagery src="../../../shared/data/terrain/moon/lroc_color_poles_2k.tif"/>
    <detail seed="1"/>
  </terrain>
  <time utc="2026-12-01T00:00:00Z"/>
  <display size="640x352" fov="60" quality="high"/>
  <scenery>
    <entity name="eye" main="true" model="none" pos="-89.45082,-136.963,2" datum="ground" rot="303,-16,0"/>
  </scenery>
</scene>
