<!-- Each machine drives a column of three projectors, which are its monitors 1 to 3. -->
<scene version="1">
  <import file="dome.xml"/>
  <display>
    <window name="top" monitor="1" fullscreen="true"/>
    <window name="middle" monitor="2" fullscreen="true"/>
    <window name="bottom" monitor="3" fullscreen="true"/>

    <channel name="top-1" window="top"/>
    <channel name="middle-1" window="middle"/>
    <channel name="bottom-1" window="bottom"/>

    <channel name="top-2" window="top"/>
    <channel name="middle-2" window="middle"/>
    <channel name="bottom-2" window="bottom"/>

    <channel name="top-3" window="top"/>
    <channel name="middle-3" window="middle"/>
    <channel name="bottom-3" window="bottom"/>

    <channel name="top-4" window="top"/>
    <channel name="middle-4" window="middle"/>
    <channel name="bottom-4" window="bottom"/>

    <channel name="top-5" window="top"/>
    <channel name="middle-5" window="middle"/>
    <channel name="bottom-5" window="bottom"/>
  </display>
</scene>
