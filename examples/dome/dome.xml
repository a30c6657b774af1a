<!-- A dome of 7 m that shows 240 by 90 degrees through 15 projectors of 1920x1200, which hang over the cockpit.
     Places are metres from the pilot's eye: x forward, y right, z down. -->
<scene version="1">
  <display>
    <screen shape="dome" radius="3.5" azimuth="-120,120" elevation="-45,45" gamma="2.2">
      <projector name="top-1" at="-0.04,-0.40,-1.25" rot="-96,12,0" fov="70"/>
      <projector name="top-2" at="0.27,-0.30,-1.25" rot="-48,12,0" fov="70"/>
      <projector name="top-3" at="0.40,0.00,-1.25" rot="0,12,0" fov="70"/>
      <projector name="top-4" at="0.27,0.30,-1.25" rot="48,12,0" fov="70"/>
      <projector name="top-5" at="-0.04,0.40,-1.25" rot="96,12,0" fov="70"/>

      <projector name="middle-1" at="-0.04,-0.40,-1.00" rot="-96,-18,0" fov="66"/>
      <projector name="middle-2" at="0.27,-0.30,-1.00" rot="-48,-18,0" fov="66"/>
      <projector name="middle-3" at="0.40,0.00,-1.00" rot="0,-18,0" fov="66"/>
      <projector name="middle-4" at="0.27,0.30,-1.00" rot="48,-18,0" fov="66"/>
      <projector name="middle-5" at="-0.04,0.40,-1.00" rot="96,-18,0" fov="66"/>

      <projector name="bottom-1" at="-0.04,-0.40,-0.75" rot="-96,-44,0" fov="58"/>
      <projector name="bottom-2" at="0.27,-0.30,-0.75" rot="-48,-44,0" fov="58"/>
      <projector name="bottom-3" at="0.40,0.00,-0.75" rot="0,-44,0" fov="58"/>
      <projector name="bottom-4" at="0.27,0.30,-0.75" rot="48,-44,0" fov="58"/>
      <projector name="bottom-5" at="-0.04,0.40,-0.75" rot="96,-44,0" fov="58"/>
    </screen>
  </display>
</scene>
