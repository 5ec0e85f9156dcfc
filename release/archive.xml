<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>cli</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>../xstats</source>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../LICENSE</source>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>../cli/target/xstats.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>../agent/target/xstats-agent-${project.version}.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>../cli/src/main/resources/dev/xstats/cli/render/page/d3-modules.txt</source>
      <outputDirectory>licenses/d3</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <!-- The licences that the libraries' jars lack. -->
  <fileSets>
    <fileSet>
      <directory>licenses</directory>
      <outputDirectory>licenses</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>

  <!-- Those that they hold. -->
  <dependencySets>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <exclude>dev.xstats:*</exclude>
      </excludes>
      <outputDirectory>licenses/${artifact.artifactId}</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>**/*LICENSE*</include>
          <include>**/NOTICE*</include>
        </includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
