<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="raceboard-ground" tilewidth="64" tileheight="64" tilecount="160" columns="16">
 <image source="ground.png" width="1024" height="640" />
 <tile id="1" probability="0.1" />
 <tile id="2" probability="0.1" />
 <tile id="3" probability="0.1" />
 <tile id="5" probability="0.1" />
 <tile id="6" probability="0.1" />
 <tile id="7" probability="0.1" />
 <tile id="9" probability="0.1" />
 <tile id="10" probability="0.1" />
 <tile id="11" probability="0.1" />
 <tile id="13" probability="0.1" />
 <tile id="14" probability="0.1" />
 <tile id="15" probability="0.1" />
 <wangsets>
  <wangset name="Gravel" type="corner" tile="20">
   <wangcolor name="Gravel" color="#585541" tile="-1" probability="1" />
   <wangtile tileid="17" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="18" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="19" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="20" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="21" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="22" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="23" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="24" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="25" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="26" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="27" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="28" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="29" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="30" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="31" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="Water" type="corner" tile="36">
   <wangcolor name="Water" color="#214657" tile="-1" probability="1" />
   <wangtile tileid="33" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="34" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="35" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="36" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="37" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="38" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="39" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="40" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="41" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="42" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="43" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="44" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="45" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="46" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="47" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="Lawn" type="corner" tile="52">
   <wangcolor name="Lawn" color="#28442f" tile="-1" probability="1" />
   <wangtile tileid="49" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="50" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="51" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="52" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="53" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="54" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="55" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="56" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="57" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="58" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="59" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="60" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="61" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="62" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="63" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="Low rock" type="corner" tile="76">
   <wangcolor name="Low rock" color="#61402c" tile="-1" probability="1" />
   <wangtile tileid="65" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="66" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="67" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="68" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="69" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="70" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="71" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="72" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="73" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="74" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="75" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="76" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="77" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="78" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="79" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="81" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="82" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="83" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="84" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="85" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="86" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="87" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="88" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="89" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="90" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="91" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="92" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="93" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="94" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="95" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="97" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="98" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="99" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="100" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="101" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="102" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="103" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="104" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="105" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="106" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="107" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="108" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="109" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="110" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="111" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="High rock" type="corner" tile="124">
   <wangcolor name="High rock" color="#6f4b33" tile="-1" probability="1" />
   <wangtile tileid="113" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="114" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="115" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="116" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="117" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="118" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="119" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="120" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="121" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="122" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="123" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="124" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="125" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="126" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="127" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="129" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="130" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="131" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="132" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="133" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="134" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="135" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="136" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="137" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="138" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="139" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="140" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="141" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="142" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="143" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="145" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="146" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="147" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="148" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="149" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="150" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="151" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="152" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="153" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="154" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="155" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="156" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="157" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="158" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="159" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
 </wangsets>
</tileset>
