<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="raceboard-road" tilewidth="64" tileheight="64" tilecount="120" columns="12">
 <image source="road.png" width="768" height="640" />
 <tile id="0">
  <properties>
   <property name="dir" value="N" />
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="dir" value="E" />
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="dir" value="S" />
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="dir" value="W" />
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="dir" value="NE" />
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="dir" value="ES" />
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="dir" value="SW" />
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="dir" value="NW" />
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="base" type="int" value="10" />
   <property name="extra" type="int" value="3" />
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="base" type="int" value="20" />
   <property name="extra" type="int" value="5" />
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="base" type="int" value="35" />
   <property name="extra" type="int" value="5" />
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="finish" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="obstacle" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="obstacle" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="obstacle" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="obstacle" type="bool" value="true" />
  </properties>
 </tile>
 <wangsets>
  <wangset name="Walls" type="mixed" tile="36">
   <wangcolor name="Road" color="#8fa3c8" tile="-1" probability="1" />
   <wangtile tileid="25" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="26" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="27" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="28" wangid="0,0,0,0,0,1,1,1" />
   <wangtile tileid="29" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="30" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="31" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="32" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="33" wangid="0,0,0,1,0,1,1,1" />
   <wangtile tileid="34" wangid="0,0,0,1,1,1,0,0" />
   <wangtile tileid="35" wangid="0,0,0,1,1,1,0,1" />
   <wangtile tileid="36" wangid="0,0,0,1,1,1,1,1" />
   <wangtile tileid="37" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="38" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="39" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="40" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="41" wangid="0,1,0,0,0,1,1,1" />
   <wangtile tileid="42" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="43" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="44" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="45" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="46" wangid="0,1,0,1,0,1,1,1" />
   <wangtile tileid="47" wangid="0,1,0,1,1,1,0,0" />
   <wangtile tileid="48" wangid="0,1,0,1,1,1,0,1" />
   <wangtile tileid="49" wangid="0,1,0,1,1,1,1,1" />
   <wangtile tileid="50" wangid="0,1,1,1,0,0,0,0" />
   <wangtile tileid="51" wangid="0,1,1,1,0,0,0,1" />
   <wangtile tileid="52" wangid="0,1,1,1,0,1,0,0" />
   <wangtile tileid="53" wangid="0,1,1,1,0,1,0,1" />
   <wangtile tileid="54" wangid="0,1,1,1,0,1,1,1" />
   <wangtile tileid="55" wangid="0,1,1,1,1,1,0,0" />
   <wangtile tileid="56" wangid="0,1,1,1,1,1,0,1" />
   <wangtile tileid="57" wangid="0,1,1,1,1,1,1,1" />
   <wangtile tileid="58" wangid="1,1,0,0,0,0,0,1" />
   <wangtile tileid="59" wangid="1,1,0,0,0,1,0,1" />
   <wangtile tileid="60" wangid="1,1,0,0,0,1,1,1" />
   <wangtile tileid="61" wangid="1,1,0,1,0,0,0,1" />
   <wangtile tileid="62" wangid="1,1,0,1,0,1,0,1" />
   <wangtile tileid="63" wangid="1,1,0,1,0,1,1,1" />
   <wangtile tileid="64" wangid="1,1,0,1,1,1,0,1" />
   <wangtile tileid="65" wangid="1,1,0,1,1,1,1,1" />
   <wangtile tileid="66" wangid="1,1,1,1,0,0,0,1" />
   <wangtile tileid="67" wangid="1,1,1,1,0,1,0,1" />
   <wangtile tileid="68" wangid="1,1,1,1,0,1,1,1" />
   <wangtile tileid="69" wangid="1,1,1,1,1,1,0,1" />
   <wangtile tileid="71" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="Kerbs" type="mixed" tile="84">
   <wangcolor name="Road" color="#8fa3c8" tile="-1" probability="1" />
   <wangtile tileid="73" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="74" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="75" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="76" wangid="0,0,0,0,0,1,1,1" />
   <wangtile tileid="77" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="78" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="79" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="80" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="81" wangid="0,0,0,1,0,1,1,1" />
   <wangtile tileid="82" wangid="0,0,0,1,1,1,0,0" />
   <wangtile tileid="83" wangid="0,0,0,1,1,1,0,1" />
   <wangtile tileid="84" wangid="0,0,0,1,1,1,1,1" />
   <wangtile tileid="85" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="86" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="87" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="88" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="89" wangid="0,1,0,0,0,1,1,1" />
   <wangtile tileid="90" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="91" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="92" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="93" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="94" wangid="0,1,0,1,0,1,1,1" />
   <wangtile tileid="95" wangid="0,1,0,1,1,1,0,0" />
   <wangtile tileid="96" wangid="0,1,0,1,1,1,0,1" />
   <wangtile tileid="97" wangid="0,1,0,1,1,1,1,1" />
   <wangtile tileid="98" wangid="0,1,1,1,0,0,0,0" />
   <wangtile tileid="99" wangid="0,1,1,1,0,0,0,1" />
   <wangtile tileid="100" wangid="0,1,1,1,0,1,0,0" />
   <wangtile tileid="101" wangid="0,1,1,1,0,1,0,1" />
   <wangtile tileid="102" wangid="0,1,1,1,0,1,1,1" />
   <wangtile tileid="103" wangid="0,1,1,1,1,1,0,0" />
   <wangtile tileid="104" wangid="0,1,1,1,1,1,0,1" />
   <wangtile tileid="105" wangid="0,1,1,1,1,1,1,1" />
   <wangtile tileid="106" wangid="1,1,0,0,0,0,0,1" />
   <wangtile tileid="107" wangid="1,1,0,0,0,1,0,1" />
   <wangtile tileid="108" wangid="1,1,0,0,0,1,1,1" />
   <wangtile tileid="109" wangid="1,1,0,1,0,0,0,1" />
   <wangtile tileid="110" wangid="1,1,0,1,0,1,0,1" />
   <wangtile tileid="111" wangid="1,1,0,1,0,1,1,1" />
   <wangtile tileid="112" wangid="1,1,0,1,1,1,0,1" />
   <wangtile tileid="113" wangid="1,1,0,1,1,1,1,1" />
   <wangtile tileid="114" wangid="1,1,1,1,0,0,0,1" />
   <wangtile tileid="115" wangid="1,1,1,1,0,1,0,1" />
   <wangtile tileid="116" wangid="1,1,1,1,0,1,1,1" />
   <wangtile tileid="117" wangid="1,1,1,1,1,1,0,1" />
   <wangtile tileid="119" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
 </wangsets>
</tileset>
