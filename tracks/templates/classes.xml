<?xml version="1.0" encoding="UTF-8"?>
<!-- The classes again, in the form that Tiled 1.8 reads. -->
<objecttypes>
 <objecttype name="road" color="#4da3ff">
  <property name="lanes" type="int" default="4"/>
  <property name="reverse" type="bool" default="false"/>
 </objecttype>
 <objecttype name="finish" color="#ffffff">
 </objecttype>
 <objecttype name="corner" color="#ff9440">
  <property name="base" type="string" default=""/>
  <property name="extra" type="string" default=""/>
  <property name="outer" type="string" default=""/>
 </objecttype>
 <objecttype name="checkpoint" color="#3ccbc0">
  <property name="order" type="int" default="1"/>
 </objecttype>
 <objecttype name="start" color="#97d648">
  <property name="order" type="int" default="1"/>
 </objecttype>
</objecttypes>
