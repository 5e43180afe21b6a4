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
    <magic priority="60">
      <!-- Cachegrind's files start the same way, but have no time unit. -->
      <match type="string" offset="0" value="desc: ">
        <match type="string" offset="6:4096" value="\ntime_unit: "/>
      </match>
    </magic>
  </mime-type>

  <!-- Installed outside /usr, these globs compete with the packer's own, however long or heavy they
       are. GIO then takes the heaviest type that is a sub-class of what the content shows. -->
  <mime-type type="application/x-valgrind-massif-bzip2">
    <comment>Massif heap profile (bzip2-compressed)</comment>
    <!-- The name depends on the version of shared-mime-info. -->
    <sub-class-of type="application/x-bzip"/>
    <sub-class-of type="application/x-bzip2"/>
    <icon name="org.moraine.Moraine"/>
    <glob pattern="*.massif.bz2" weight="70"/>
  </mime-type>
  <mime-type type="application/x-valgrind-massif-xz">
    <comment>Massif heap profile (xz-compressed)</comment>
    <sub-class-of type="application/x-xz"/>
    <icon name="org.moraine.Moraine"/>
    <glob pattern="*.massif.xz" weight="70"/>
  </mime-type>
  <mime-type type="application/x-valgrind-massif-zstd">
    <comment>Massif heap profile (zstd-compressed)</comment>
    <sub-class-of type="application/zstd"/>
    <icon name="org.moraine.Moraine"/>
    <glob pattern="*.massif.zst" weight="70"/>
  </mime-type>
  <mime-type type="application/x-valgrind-massif-gzip">
    <comment>Massif heap profile (gzip-compressed)</comment>
    <sub-class-of type="application/gzip"/>
    <icon name="org.moraine.Moraine"/>
    <glob pattern="*.massif.gz" weight="70"/>
    <glob pattern="massif.out.gz" weight="70"/>
    <!-- For massif.out.1234.gz GIO looks no further than *.gz, unless two types claim a suffix. Then
         it reads the name that gzip has stored in the file. -->
    <glob pattern="*0.gz" weight="10"/><glob pattern="*1.gz" weight="10"/><glob pattern="*2.gz" weight="10"/><glob pattern="*3.gz" weight="10"/><glob pattern="*4.gz" weight="10"/>
    <glob pattern="*5.gz" weight="10"/><glob pattern="*6.gz" weight="10"/><glob pattern="*7.gz" weight="10"/><glob pattern="*8.gz" weight="10"/><glob pattern="*9.gz" weight="10"/>
    <magic priority="80">
      <match type="string" offset="0" value="\037\213\010\010">
        <match type="string" offset="10" value="massif.out."/>
        <match type="string" offset="10" value="massif.vgdb."/>
      </match>
    </magic>
  </mime-type>
  <!-- The second claim. It outweighs the first, but not another program's, such as *.mol2.gz. -->
  <mime-type type="application/gzip">
    <glob pattern="*0.gz" weight="20"/><glob pattern="*1.gz" weight="20"/><glob pattern="*2.gz" weight="20"/><glob pattern="*3.gz" weight="20"/><glob pattern="*4.gz" weight="20"/>
    <glob pattern="*5.gz" weight="20"/><glob pattern="*6.gz" weight="20"/><glob pattern="*7.gz" weight="20"/><glob pattern="*8.gz" weight="20"/><glob pattern="*9.gz" weight="20"/>
  </mime-type>

  <!-- One type for both packers, as heaptrack's own viewer opens it under this name. -->
  <mime-type type="application/x-heaptrack">
    <comment>heaptrack recording</comment>
    <sub-class-of type="application/zstd"/>
    <sub-class-of type="application/gzip"/>
    <icon name="org.moraine.Moraine"/>
    <glob pattern="*.heaptrack.zst" weight="70"/>
    <glob pattern="*.heaptrack.gz" weight="70"/>
    <!-- With a program and a PID, unlike heaptrack.tar.gz or the manual page heaptrack.1.gz. -->
    <glob pattern="heaptrack.*.*[0-9].zst" weight="70"/>
    <glob pattern="heaptrack.*.*[0-9].gz" weight="70"/>
  </mime-type>
</mime-info>
