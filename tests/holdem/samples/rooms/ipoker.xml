<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="5100000001">
<general>
<mode>real</mode>
<gametype>Holdem L €2/€4</gametype>
<tablename>Rowan, 51000017</tablename>
<startdate>2026-04-03 20:00:00</startdate>
<nickname>Ida</nickname>
</general>
<game gamecode="6100000001">
<general><startdate>03-Apr-2026 20:15:00</startdate>
<players>
<player seat="1" name="Ida" chips="€1,080" dealer="1" win="€16.50" bet="€10"/>
<player seat="3" name="Jon &amp; Co" chips="€80" dealer="0" win="€0" bet="€1"/>
<player seat="4" name="Max" chips="€40" dealer="0" win="€0" bet="€0"/>
<player seat="5" name="Kit" chips="€80" dealer="0" win="€0" bet="€6"/>
<player seat="6" name="" chips="€0" dealer="0" win="€0" bet="€0"/>
</players></general>
<round no="0">
<action no="3" player="Kit" type="2" sum="€2"/><action no="2" player="Max" type="9" sum="€0"/>
<action no="1" player="Jon &amp; Co" type="1" sum="€1"/>
</round>
<round no="1">
<cards type="Pocket" player="Ida">SK S10</cards><action no="4" player="Ida" type="23" sum="€4"/>
<cards type="Pocket" player="Kit">X X</cards><action no="6" player="Kit" type="3" sum="€2"/>
<cards type="Pocket" player="Jon &amp; Co">X X</cards><action no="5" player="Jon &amp; Co" type="0" sum="€0"/>
</round>
<round no="2">
<cards type="Flop" player="">H10 C7 D2</cards><action no="8" player="Ida" type="5" sum="€2"/>
<action no="7" player="Kit" type="4" sum="€0"/><action no="9" player="Kit" type="3" sum="€2"/>
</round>
<round no="3">
<cards type="Turn" player="">S4</cards><action no="11" player="Ida" type="5" sum="€4"/>
<action no="10" player="Kit" type="4" sum="€0"/><action no="12" player="Kit" type="0" sum="€0"/>
</round>
</game><game gamecode="6100000002">
<general><startdate>2026-04-03 20:16:00</startdate>
<players>
<player seat="1" name="Ida" chips="€1,086.50" dealer="0" win="€5.80" bet="€3"/>
<player seat="5" name="Kit" chips="€3" dealer="1" win="€0" bet="€3"/>
</players></general>
<round no="0"><action no="1" player="Kit" type="1" sum="€1"/><action no="2" player="Ida" type="2" sum="€2"/></round>
<round no="1">
<cards type="Pocket" player="Ida">DA CA</cards><action no="4" player="Ida" type="3" sum="€1"/>
<cards type="Pocket" player="Kit">H9 H8</cards><action no="3" player="Kit" type="7" sum="€2"/>
</round>
<round no="2"><cards type="Flop" player="">S2 D7 CK</cards></round>
<round no="3"><cards type="Turn" player="">C3</cards></round>
<round no="4"><cards type="River" player="">DQ</cards></round>
</game>
</session>
