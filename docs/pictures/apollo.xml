<!-- Taurus-Littrow from chest height, on the first morning of Apollo 17. -->
<scene>
  <terrain body="moon">
    <elevation src="../../../shared/data/terrain/moon/LDEM_4.LBL"/>
    <elevation src="../../../shared/data/terrain/moon/apollo17_118m.tif"/>
    <detail seed="17" rocks="0.02"/>
  </terrain>
  <time utc="1972-12-12T03:00:00Z"/>
  <scenery>
    <entity name="eye" main="true" model="none" pos="20.19,30.77,1.5" datum="ground" rot="203,-7,1.5"/>
  </scenery>
</scene>
