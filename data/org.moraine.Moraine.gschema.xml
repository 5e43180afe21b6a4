<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="moraine">
  <enum id="org.moraine.Moraine.Grouping">
    <value nick="function" value="0"/>
    <value nick="line" value="1"/>
    <value nick="file" value="2"/>
  </enum>
  <enum id="org.moraine.Moraine.TreeView">
    <value nick="owners" value="0"/>
    <value nick="recorded" value="1"/>
    <value nick="top-down" value="2"/>
  </enum>
  <enum id="org.moraine.Moraine.Charging">
    <value nick="any-code" value="0"/>
    <value nick="my-code" value="1"/>
  </enum>
  <schema id="org.moraine.Moraine" path="/org/moraine/Moraine/">
    <key name="allocators" type="as">
      <default>[]</default>
      <summary>Patterns of functions whose bytes are charged to their callers</summary>
    </key>
    <key name="libraries" type="as">
      <default>[]</default>
      <summary>Patterns of functions that are not the user’s code</summary>
    </key>
    <key name="my-code" type="as">
      <default>[]</default>
      <summary>Patterns of functions that are the user’s code</summary>
    </key>
    <key name="known-leaks" type="as">
      <default>[]</default>
      <summary>Patterns of leaks that are not counted as left at exit</summary>
    </key>
    <key name="charge-to" enum="org.moraine.Moraine.Charging">
      <default>'my-code'</default>
      <summary>Whose functions own the bytes</summary>
    </key>
    <key name="built-in-allocators" type="b">
      <default>true</default>
      <summary>Whether the built-in allocator rules apply</summary>
    </key>
    <key name="group-by" enum="org.moraine.Moraine.Grouping">
      <default>'function'</default>
      <summary>What makes one owner</summary>
    </key>
    <key name="bands" type="i">
      <range min="1" max="30"/>
      <default>10</default>
      <summary>How many owners the chart names</summary>
    </key>
    <key name="shorten-names" type="b">
      <default>true</default>
      <summary>Whether the tree shortens long names</summary>
    </key>
    <key name="tree-view" enum="org.moraine.Moraine.TreeView">
      <default>'owners'</default>
      <summary>The tree that a new window shows</summary>
    </key>
    <key name="source-folders" type="as">
      <default>[]</default>
      <summary>More folders in which source files are looked for</summary>
    </key>
    <key name="show-source" type="b">
      <default>true</default>
      <summary>Whether the source is shown beside the tree</summary>
    </key>
    <key name="show-resident" type="b">
      <default>true</default>
      <summary>Whether the chart shows the resident size, where a profile has it</summary>
    </key>
    <key name="recordings" type="a(sssub)">
      <default>[]</default>
      <summary>The commands that were last recorded, each with its folder, environment and options</summary>
    </key>
    <key name="window-size" type="(ii)">
      <default>(1100, 760)</default>
      <summary>The size of a new window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether a new window is maximized</summary>
    </key>
    <key name="chart-height" type="d">
      <range min="0.1" max="0.9"/>
      <default>0.53</default>
      <summary>The chart’s share of the window’s height</summary>
    </key>
    <!-- Version 1.0 stored this. The legend now takes the width that it needs. -->
    <key name="chart-width" type="d">
      <range min="0.1" max="0.9"/>
      <default>0.64</default>
      <summary>The chart’s share of the window’s width</summary>
    </key>
  </schema>
</schemalist>
