<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/moraine/Moraine">
    <file>details.ui</file>
    <file>export-dialog.ui</file>
    <file>preferences.ui</file>
    <file>record-dialog.ui</file>
    <file>recording-buttons.ui</file>
    <file>shortcuts.ui</file>
    <file>source-view.ui</file>
    <file>window.ui</file>
    <file>gtk/menus.ui</file>
    <file>style.css</file>
    <file>icons/scalable/actions/moraine-flame-symbolic.svg</file>
    <file>icons/scalable/actions/moraine-functions-symbolic.svg</file>
    <file>icons/scalable/actions/moraine-growth-symbolic.svg</file>
    <file>icons/scalable/actions/moraine-processes-symbolic.svg</file>
    <file>icons/scalable/actions/moraine-snapshots-symbolic.svg</file>
    <file>icons/scalable/actions/moraine-tree-symbolic.svg</file>
    <file alias="icons/scalable/apps/org.moraine.Moraine.svg">org.moraine.Moraine.svg</file>
  </gresource>
</gresources>
