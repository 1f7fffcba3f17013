<?xml version="1.0" encoding="UTF-8"?>
<!-- The classes again, in the form that Tiled 1.8 reads. -->
<objecttypes>
 <objecttype name="road" color="#4da3ff">
  <property name="lanes" type="int" default="4"/>
  <property name="pit" type="bool" default="false"/>
  <property name="reverse" type="bool" default="false"/>
 </objecttype>
 <objecttype name="finish" color="#ffffff">
 </objecttype>
 <objecttype name="corner" color="#ff9440">
  <property name="base" type="string" default=""/>
  <property name="extra" type="string" default=""/>
  <property name="name_ru" type="string" default=""/>
  <property name="outer" type="string" default=""/>
  <property name="remove" type="bool" default="false"/>
 </objecttype>
 <objecttype name="checkpoint" color="#3ccbc0">
  <property name="order" type="int" default="1"/>
 </objecttype>
 <objecttype name="start" color="#97d648">
  <property name="order" type="int" default="1"/>
 </objecttype>
 <objecttype name="bridge" color="#b48cff">
  <property name="reverse" type="bool" default="false"/>
 </objecttype>
 <objecttype name="tunnel" color="#7d6bd9">
  <property name="reverse" type="bool" default="false"/>
 </objecttype>
 <objecttype name="river" color="#3f9bbb">
  <property name="width" type="int" default="5"/>
 </objecttype>
 <objecttype name="two-way" color="#ffd84d">
 </objecttype>
 <objecttype name="pit" color="#ff6fae">
 </objecttype>
 <objecttype name="oil" color="#4d5a9c">
  <property name="below" type="bool" default="false"/>
 </objecttype>
 <objecttype name="rough" color="#b9853a">
  <property name="below" type="bool" default="false"/>
 </objecttype>
 <objecttype name="mine" color="#e5484d">
  <property name="below" type="bool" default="false"/>
 </objecttype>
 <objecttype name="cover" color="#8a94a3">
 </objecttype>
</objecttypes>
