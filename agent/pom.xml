<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.xstats</groupId>
    <artifactId>xstats-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>xstats-agent</artifactId>
  <name>XStats agent</name>
  <description>Profiles methods of classes as they load, and serves xstats record</description>

  <properties>
    <xstats.plainJar>true</xstats.plainJar>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.xstats</groupId>
      <artifactId>xstats-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.xstats</groupId>
      <artifactId>xstats-weaver</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <!-- For the libraries that the jar bundles. -->
      <resource>
        <directory>..</directory>
        <includes>
          <include>LICENSE</include>
        </includes>
        <targetPath>META-INF</targetPath>
      </resource>
      <resource>
        <directory>../release/licenses/asm</directory>
        <targetPath>META-INF/licenses/asm</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <!-- Each linked concatenation would add to the start-up of the host program. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <excludes>
                <exclude>**/Premain.java</exclude>
              </excludes>
            </configuration>
          </execution>
          <execution>
            <id>for-java-8</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release>8</release>
              <includes>
                <include>**/Premain.java</include>
              </includes>
              <!-- From JDK 21, javac warns of release 8 itself. -->
              <compilerArgs combine.self="override">
                <arg>-Xlint:all,-options,-classfile</arg>
                <arg>-implicit:none</arg>
              </compilerArgs>
              <proc>none</proc>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Otherwise a second build would shade the shaded jar. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>dev.xstats.agent</Automatic-Module-Name>
              <Premain-Class>dev.xstats.agent.Premain</Premain-Class>
              <Agent-Class>dev.xstats.agent.Agent</Agent-Class>
              <Can-Retransform-Classes>true</Can-Retransform-Classes>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <artifactSet>
                <excludes>
                  <exclude>dev.xstats:xstats-annotations</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>org.ow2.asm:*</artifact>
                  <includes>
                    <include>org/objectweb/asm/**</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>dev.xstats:xstats-runtime</artifact>
                  <includes>
                    <include>dev/xstats/**</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>dev.xstats:xstats-weaver</artifact>
                  <includes>
                    <include>dev/xstats/weaver/**</include>
                  </includes>
                </filter>
              </filters>
              <!-- The jar is on the program's class path, so all of it is in one package of ours. -->
              <relocations>
                <relocation>
                  <pattern>org.objectweb.asm</pattern>
                  <shadedPattern>dev.xstats.agent.asm</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>dev.xstats.weaver</pattern>
                  <shadedPattern>dev.xstats.agent.weaver</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>dev.xstats</pattern>
                  <shadedPattern>dev.xstats.agent.runtime</shadedPattern>
                  <!-- Beside the agent: text that only looks like a class of the runtime. -->
                  <excludes>
                    <exclude>dev.xstats.agent.**</exclude>
                    <exclude>dev.xstats.annotations.**</exclude>
                    <exclude>dev.xstats.Message</exclude>
                    <exclude>dev.xstats.Row</exclude>
                    <exclude>dev.xstats.Flush</exclude>
                    <exclude>dev.xstats:*</exclude>
                    <exclude>dev.xstats.(*.**</exclude>
                  </excludes>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
