<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="valley" tilewidth="32" tileheight="32" tilecount="21" columns="8">
 <image source="tiles.png" width="256" height="96"/>
 <tile id="3"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="6"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="7"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="8"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="10"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="11"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="13"><properties><property name="ledge" type="bool" value="true"/></properties></tile>
 <tile id="15"><properties><property name="bridge" type="bool" value="true"/></properties></tile>
 <tile id="16"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="17"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="19"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>
