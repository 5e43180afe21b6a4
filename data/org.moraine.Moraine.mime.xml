<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-valgrind-massif">
    <comment>Massif heap profile</comment>
    <sub-class-of type="text/plain"/>
    <icon name="org.moraine.Moraine"/>
    <!-- Heavier than the globs that make massif.out.1 a manual page. -->
    <glob pattern="massif.out" weight="70"/>
    <glob pattern="massif.out.*" weight="70"/>
    <glob pattern="massif.vgdb.*" weight="70"/>
    <glob pattern="*.massif" weight="70"/>
    <glob pattern="*.massif.gz" weight="70"/>
    <glob pattern="*.massif.bz2" weight="70"/>
    <glob pattern="*.massif.xz" weight="70"/>
    <glob pattern="*.massif.zst" weight="70"/>
    <magic priority="60">
      <!-- Cachegrind's files start the same way, but have no time unit. -->
      <match type="string" offset="0" value="desc: ">
        <match type="string" offset="6:4096" value="\ntime_unit: "/>
      </match>
    </magic>
  </mime-type>
</mime-info>
