<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/moraine/Moraine">
    <file>allocators.rules</file>
    <file>my-code.rules</file>
  </gresource>
</gresources>
