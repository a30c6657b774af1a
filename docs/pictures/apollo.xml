<!-- Taurus-Littrow from chest height, on the first morning of Apollo 17. scripts/pictures gives it its maps. -->
<scene>
  <terrain body="moon">
    <detail seed="17" rocks="0.02"/>
  </terrain>
  <time utc="1972-12-12T03:00:00Z"/>
  <scenery>
    <entity name="eye" main="true" model="none" pos="20.19,30.77,1.5" datum="ground" rot="203,-7,1.5"/>
  </scenery>
</scene>
