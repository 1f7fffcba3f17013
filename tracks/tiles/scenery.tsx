<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="raceboard-scenery" tilewidth="768" tileheight="512" tilecount="30" columns="0">
 <tile id="0">
  <image source="scenery/oak.png" width="128" height="128" />
 </tile>
 <tile id="1">
  <image source="scenery/lime.png" width="128" height="128" />
 </tile>
 <tile id="2">
  <image source="scenery/maple.png" width="128" height="128" />
 </tile>
 <tile id="3">
  <image source="scenery/pine.png" width="112" height="112" />
 </tile>
 <tile id="4">
  <image source="scenery/bush.png" width="64" height="64" />
 </tile>
 <tile id="5">
  <image source="scenery/cactus.png" width="64" height="64" />
 </tile>
 <tile id="6">
  <image source="scenery/rock.png" width="96" height="96" />
 </tile>
 <tile id="7">
  <image source="scenery/red-rock.png" width="128" height="128" />
 </tile>
 <tile id="8">
  <image source="scenery/red-stone.png" width="64" height="64" />
 </tile>
 <tile id="9">
  <image source="scenery/light-patch.png" width="256" height="256" />
 </tile>
 <tile id="10">
  <image source="scenery/dark-patch.png" width="256" height="256" />
 </tile>
 <tile id="11">
  <image source="scenery/lake.png" width="768" height="512" />
 </tile>
 <tile id="12">
  <image source="scenery/boat.png" width="96" height="48" />
 </tile>
 <tile id="13">
  <image source="scenery/grandstand.png" width="512" height="192" />
 </tile>
 <tile id="14">
  <image source="scenery/pits.png" width="640" height="192" />
 </tile>
 <tile id="15">
  <image source="scenery/tyre-wall.png" width="192" height="32" />
 </tile>
 <tile id="16">
  <image source="scenery/red-tent.png" width="96" height="96" />
 </tile>
 <tile id="17">
  <image source="scenery/blue-tent.png" width="96" height="96" />
 </tile>
 <tile id="18">
  <image source="scenery/red-truck.png" width="192" height="64" />
 </tile>
 <tile id="19">
  <image source="scenery/blue-truck.png" width="192" height="64" />
 </tile>
 <tile id="20">
  <image source="scenery/helipad.png" width="192" height="192" />
 </tile>
 <tile id="21">
  <image source="scenery/office.png" width="256" height="256" />
 </tile>
 <tile id="22">
  <image source="scenery/warehouse.png" width="384" height="256" />
 </tile>
 <tile id="23">
  <image source="scenery/tower.png" width="192" height="320" />
 </tile>
 <tile id="24">
  <image source="scenery/red-house.png" width="192" height="128" />
 </tile>
 <tile id="25">
  <image source="scenery/slate-house.png" width="192" height="128" />
 </tile>
 <tile id="26">
  <image source="scenery/fountain.png" width="192" height="192" />
 </tile>
 <tile id="27">
  <image source="scenery/tank.png" width="128" height="128" />
 </tile>
 <tile id="28">
  <image source="scenery/lamp.png" width="128" height="128" />
 </tile>
 <tile id="29">
  <image source="scenery/gravel-trap.png" width="512" height="512" />
 </tile>
</tileset>
