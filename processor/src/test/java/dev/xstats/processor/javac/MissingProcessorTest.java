package dev.xstats.processor.javac;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compilations in which our processors never start. */
public class MissingProcessorTest {
  private static final String AFTER_A_GREEDY_ONE = Greedy.class.getName() + "," + Build.PROCESSORS;

  private Build build;
  private String conduit;

  /** Claims every annotation. */
  public static final class Greedy extends AbstractProcessor {
    @Override
    public Set<String> getSupportedAnnotationTypes() {
      return Set.of("*");
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations")
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      return true;
    }
  }

  @BeforeEach
  void writeSource(@TempDir Path folder) throws IOException {
    build = new Build(folder);
    conduit = build.source("Conduit", "\n" + ClassOutputTest.CONDUIT);
  }

  @Test
  void shouldFailWhenRowsHaveNoTable() throws IOException {
    Build.Result off = build.javac("-proc:none", conduit);
    Build.Result shutOut = build.javacWith(AFTER_A_GREEDY_ONE, conduit);

    assertThat(List.of(off.status(), shutOut.status())).containsExactly(1, 1);
    assertThat(off.output()).startsWith(conduit + ":2: error: [XStatsNotProcessed]");
    assertThat(off.output()).contains("remove any -proc:none");
    assertThat(shutOut.output()).startsWith(conduit + ":2: error: [XStatsNotProcessed]");
    assertThat(shutOut.output()).contains("before the other processors");
  }

  @Test
  void shouldWarnWhenOnlyAnEarlierBuildHasTheTable() throws IOException {
    build.javac(conduit).assertClean();

    assertThat(build.javac("-proc:none", conduit).output())
        .startsWith(
            conduit
                + ":2: warning: [XStatsNotProcessed] The annotated methods of com.acme.Conduit");
  }

  @Test
  void shouldNoteUnwovenCallsOnceAndLeaveNoProperty() throws IOException {
    String body = " { @Deprecated void run() { dev.xstats.Trace.message('G', \"\"); } }";
    Build.Result result =
        build.javacWith(
            AFTER_A_GREEDY_ONE,
            "-Werror",
            build.source("A", "class A" + body),
            build.source("B", "class B" + body));

    assertThat(result.status()).isEqualTo(0);
    assertThat(
            result.output().lines().filter(line -> line.contains("[XStatsNotProcessed]")).count())
        .isEqualTo(1);
    assertThat(System.getProperties().stringPropertyNames().toString())
        .doesNotContain("dev.xstats");
  }
}
