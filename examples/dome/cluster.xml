<!-- The dome's five image generators, all on this machine, each in a small window:
       earthrise cluster examples/dome/cluster.xml -->
<cluster version="1" demo="flight" display="dome.xml" deadline="2" options="--size 256x480">
  <node name="ig1" channels="top-1,middle-1,bottom-1"/>
  <node name="ig2" channels="top-2,middle-2,bottom-2"/>
  <node name="ig3" channels="top-3,middle-3,bottom-3"/>
  <node name="ig4" channels="top-4,middle-4,bottom-4"/>
  <node name="ig5" channels="top-5,middle-5,bottom-5"/>
</cluster>
