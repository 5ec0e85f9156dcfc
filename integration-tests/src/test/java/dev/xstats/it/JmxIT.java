package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.xstats.it.programs.Container;
import dev.xstats.it.programs.Operated;
import dev.xstats.it.programs.Recorded;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Dialogue;
import dev.xstats.it.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.InvalidAttributeValueException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.RuntimeMBeanException;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The MBean, as a client in another JVM sees it. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class JmxIT {
  private static final String TABLE = "dev.xstats.it.programs.EveryKind";

  @TempDir Path folder;

  @Test
  @SuppressWarnings("BanJNDI") // The address is a stub, from the test's own program.
  void aClientSetsAMaskReadsRowsAndDumps() throws Exception {
    String path = Built.path(Built.TEST_CLASSES, Built.LIBRARIES);
    try (Dialogue program =
            new Dialogue(folder, "-Dxstats.jmx=yes", "-cp", path, Operated.class.getName());
        JMXConnector connector =
            JMXConnectorFactory.connect(new JMXServiceURL(program.ask("connector")))) {
      MBeanServerConnection server = connector.getMBeanServerConnection();
      ObjectName bean = new ObjectName("dev.xstats:type=XStats");
      assertThat(
              Stream.of(server.getMBeanInfo(bean).getAttributes())
                  .filter(MBeanAttributeInfo::isWritable)
                  .map(MBeanAttributeInfo::getName))
          .containsExactly("StatsMask", "TraceMask", "ProfileMask");

      server.setAttribute(bean, new Attribute("StatsMask", "p, a"));
      server.setAttribute(bean, new Attribute("TraceMask", "G"));
      Exception bad =
          assertThrows(
              InvalidAttributeValueException.class,
              () -> server.setAttribute(bean, new Attribute("StatsMask", "G1")));
      assertThat(bad).hasMessageThat().contains("'G1' is not a list of letters");
      String[] masks = {"StatsMask", "NoSuch", "TraceMask", "ProfileMask"};
      assertThat(server.getAttributes(bean, masks).asList().stream().map(Attribute::getValue))
          .containsExactly("PA", "G", "none")
          .inOrder();
      assertThat(program.ask("on?")).isEqualTo("AP");

      program.ask("work");
      program.ask("reset");
      program.ask("work");
      CompositeData put = row(server, bean, "PUT");
      assertThat(
              put.getAll(
                  new String[] {"table", "unit", "count", "sum", "mean", "max", "p50", "p99"}))
          .isEqualTo(new Object[] {TABLE, "bytes", 20L, 110L, 5.5, 10L, 5L, 10L});
      assertThat(row(server, bean, "REQUEST").get("count")).isEqualTo(14);
      assertThat(row(server, bean, "BUFFER").get("current")).isEqualTo(128);
      assertThat(row(server, bean, "POLL").getAll(new String[] {"coverage", "count"}))
          .isEqualTo(new Object[] {"masked_off", null});
      assertThat(assertThrows(RuntimeMBeanException.class, () -> row(server, bean, "POT")))
          .hasMessageThat()
          .contains("with a row POT");

      TabularData rows = (TabularData) server.getAttribute(bean, "Rows");
      assertThat(rows.get(new Object[] {TABLE, "PUT", ""})).isEqualTo(put);
      assertThat(rows.get(new Object[] {TABLE, "REQUEST", "WRITE"}).get("count")).isEqualTo(4);
      assertThat(rows.keySet()).doesNotContain(List.of(TABLE, "REQUEST", ""));

      assertThat((String) server.invoke(bean, "summary", null, null)).containsMatch("PUT: +10 ");
      assertThat((String) server.invoke(bean, "json", null, null)).contains("\"xstats-report\"");
      assertThat(program.stderr().lines().toList()).hasSize(1);
      assertThat(program.stderr()).contains("the trace mask has nowhere to write");
      server.invoke(bean, "dump", null, null);
      assertThat(program.stderr()).containsMatch("PUT: +10 ");

      String[] text = {String.class.getName()};
      Object[] settings = {"tracefile=a trace.txt, tracemask=none; everykind=P statsmask=P"};
      Object number = server.invoke(bean, "startRecording", settings, text);
      program.ask("work");
      server.invoke(bean, "stopRecording", new Object[] {number}, text);
      String trace = Files.readString(folder.resolve("a trace.txt"));
      assertThat(trace).containsMatch("(?s)\\(P\\) PUT.*PUT: +10 ");
      assertThat(trace).doesNotContain("(A) REQUEST");
    }
  }

  private static CompositeData row(MBeanServerConnection server, ObjectName bean, String row)
      throws Exception {
    String text = String.class.getName();
    return (CompositeData)
        server.invoke(bean, "row", new Object[] {"EveryKind", row}, new String[] {text, text});
  }

  @Test
  void eachRuntimeHasABeanUntilItsShutdownAfterWhichNoBridgePinsIt() throws IOException {
    try (Dialogue container =
        new Dialogue(
            folder,
            "-Dxstats.jmx=yes",
            "-Dxstats.tracefile=jfr",
            "-cp",
            Built.TEST_CLASSES,
            Container.class.getName(),
            Built.TEST_CLASSES,
            Built.RUNTIME,
            Built.ANNOTATIONS)) {
      // This makes the server. Copies that wait for it are numbered in no fixed order.
      assertThat(container.ask("beans?")).isEqualTo("[]");
      container.ask("deploy");
      container.ask("deploy");
      assertThat(container.ask("beans?"))
          .isEqualTo("[dev.xstats:type=XStats,copy=2, dev.xstats:type=XStats]");
      container.ask("undeploy");
      assertThat(container.ask("beans?")).isEqualTo("[dev.xstats:type=XStats,copy=2]");
      assertThat(container.ask("pinned?")).isEqualTo("0");
      container.ask("undeploy");
      assertThat(container.ask("beans?")).isEqualTo("[]");
      assertThat(container.ask("pinned?")).isEqualTo("0");
      assertThat(container.stderr()).isEmpty();
    }
  }

  @Test
  void aMissingModuleGivesOneWarning() {
    Outcome run =
        Built.program(folder, Recorded.class, "--limit-modules=java.base")
            .env("XSTATS_JMX", "yes")
            .run();
    assertThat(run.succeeded().out()).isEqualTo("done\n");
    assertThat(run.onlyWarning()).contains("without the module java.management");
  }
}
