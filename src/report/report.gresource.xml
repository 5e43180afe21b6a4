<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/moraine/Moraine">
    <file>report.css</file>
    <file>report.js</file>
  </gresource>
</gresources>
