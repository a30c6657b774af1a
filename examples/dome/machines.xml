<!-- The same on five machines, over ssh. Give it this machine's address, your own hosts, and scene="..." in place of
     the demo. Each machine needs Earthrise, and this folder at the same path. -->
<cluster version="1" demo="flight" display="monitors.xml" address="192.0.2.1:5700" options="--present-mode fifo">
  <node name="ig1" host="ig1.example" x-display=":0" channels="top-1,middle-1,bottom-1"/>
  <node name="ig2" host="ig2.example" x-display=":0" channels="top-2,middle-2,bottom-2"/>
  <node name="ig3" host="ig3.example" x-display=":0" channels="top-3,middle-3,bottom-3"/>
  <node name="ig4" host="ig4.example" x-display=":0" channels="top-4,middle-4,bottom-4"/>
  <node name="ig5" host="ig5.example" x-display=":0" channels="top-5,middle-5,bottom-5"/>
</cluster>
