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
    <!-- GIO looks no further than *.gz, unless two types claim a suffix. Then it reads the name that
         gzip has stored in the file. -->
    <glob pattern="*0.gz" weight="10"/><glob pattern="*1.gz" weight="10"/><glob pattern="*2.gz" weight="10"/><glob pattern="*3.gz" weight="10"/><glob pattern="*4.gz" weight="10"/>
    <glob pattern="*5.gz" weight="10"/><glob pattern="*6.gz" weight="10"/><glob pattern="*7.gz" weight="10"/><glob pattern="*8.gz" weight="10"/><glob pattern="*9.gz" weight="10"/>
    <magic priority="80">
      <match type="string" offset="0" value="\037\213\010\010">
        <match type="string" offset="10" value="massif."/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/gzip">
    <glob pattern="*0.gz"/><glob pattern="*1.gz"/><glob pattern="*2.gz"/><glob pattern="*3.gz"/><glob pattern="*4.gz"/>
    <glob pattern="*5.gz"/><glob pattern="*6.gz"/><glob pattern="*7.gz"/><glob pattern="*8.gz"/><glob pattern="*9.gz"/>
  </mime-type>
  <mime-type type="application/x-heaptrack">
    <comment>heaptrack recording</comment>
    <icon name="org.moraine.Moraine"/>
    <glob pattern="*.heaptrack.zst" weight="70"/>
    <glob pattern="heaptrack.*.zst" weight="70"/>
    <glob pattern="heaptrack.*.gz" weight="70"/>
  </mime-type>
</mime-info>
