package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The structure of the built classes: above all, a package uses only the layers to its left. */
class ArchitectureIT {
  private static final JavaClasses RUNTIME = classesOf("runtime");

  private static JavaClasses classesOf(String module) {
    return new ClassFileImporter().importPath(Built.ROOT.resolve(module + "/target/classes"));
  }

  /** "api" is the root package. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          runtime   | dev.xstats           | model < text config < host < event < stats profile task < metrics < output < lifecycle < api < link bridge
          cli       | dev.xstats.cli       | model < read < analyze < render export < command
          processor | dev.xstats.processor | model < read < check < generate weave < javac
          """)
  void layersAreKept(String module, String root, String order) {
    Map<String, Integer> layers = new HashMap<>();
    String[] groups = order.split(" < ", -1);
    for (int layer = 0; layer < groups.length; layer++) {
      for (String name : groups[layer].split(" ", -1)) {
        layers.put(name.equals("api") ? root : root + "." + name, layer);
      }
    }
    JavaClasses classes = module.equals("runtime") ? RUNTIME : classesOf(module);
    assertThat(classes.stream().map(JavaClass::getPackageName).collect(Collectors.toSet()))
        .isEqualTo(layers.keySet());
    List<String> breaches = new ArrayList<>();
    for (JavaClass type : classes) {
      int from = layers.get(type.getPackageName());
      for (Dependency use : type.getDirectDependenciesFromSelf()) {
        String target = use.getTargetClass().getPackageName();
        int to = layers.getOrDefault(target, -1);
        boolean sideways = to == from && !target.equals(type.getPackageName());
        if (to > from || sideways) {
          breaches.add(use.getDescription());
        }
      }
    }
    assertThat(breaches).isEmpty();
  }

  /** The simple names of the runtime's classes that use a method or constructor. */
  private static Set<String> usersOf(String members) {
    return RUNTIME.stream()
        .flatMap(type -> type.getAccessesFromSelf().stream())
        .filter(
            use -> (use.getTargetOwner().getSimpleName() + "." + use.getName()).matches(members))
        .map(use -> use.getOriginOwner().getName().replaceAll(".*\\.|\\$.*", ""))
        .collect(Collectors.toSet());
  }

  @Test
  void thereIsOneClock() {
    assertThat(usersOf("System.nanoTime")).containsExactly("Clock");
  }

  @Test
  void thereIsOneLookUpOfAThread() {
    assertThat(usersOf("(Inheritable)?ThreadLocal\\..*|ThreadRecord.<init>"))
        .containsExactly("ThreadRecords");
    assertThat(
            RUNTIME.stream()
                .flatMap(type -> type.getFields().stream())
                .filter(field -> field.getType().getName().matches(".*Reference<java.lang.Thread>"))
                .toList())
        .isEmpty();
  }

  /** Others ask whether a thread has ended only of its record, or of a thread that is ours. */
  @Test
  void thereIsOneSweepOfEndedThreads() {
    assertThat(usersOf("Thread.(isAlive|getState)"))
        .containsExactly("ThreadRecord", "Daemons", "StallGuard", "SlowCallWatcher");
    assertThat(usersOf("ThreadRecord.release")).containsExactly("ThreadRecords");
    assertThat(usersOf(".*\\.threadEnded")).containsExactly("ThreadRecord");
  }

  /** A thread of ours is waited for with a fixed limit, or for as long as the watchdog says. */
  @Test
  void thereIsOneWatchdog() {
    assertThat(usersOf("Thread.join|TimeUnit.timedJoin")).containsExactly("Daemons");
    assertThat(usersOf("Daemons.joinBriefly")).containsExactly("Daemons", "Watchdog");
    assertThat(usersOf("Watchdog.(await|hasStalled)"))
        .containsExactly("Watchdog", "StallGuard", "SinkDispatcher");
  }

  /** Only such a thread keeps its errors from the program's handler. */
  @Test
  void allThreadsAreMadeInOnePlace() {
    assertThat(usersOf("Thread.<init>")).containsExactly("Daemons");
  }

  @Test
  void theProcessorUsesOnlyTheRuntimesMaskParser() {
    classes()
        .should()
        .onlyDependOnClassesThat(
            DescribedPredicate.describe(
                "are not the rest of the runtime",
                type ->
                    !type.getPackageName()
                        .matches("dev\\.xstats(?!\\.(processor|weaver|config|annotations)).*")))
        .check(classesOf("processor"));
  }

  @ParameterizedTest
  @CsvSource({"stats/Cell, commit", "profile/CallStack, enterSlowly"})
  void aSlowPathIsTooLongForTheJitToInline(String type, String method) {
    Path file = Built.ROOT.resolve("runtime/target/classes/dev/xstats/" + type + ".class");
    String code = new Command(Built.ROOT, Built.jdk("javap"), "-p", "-c", file).run().quietOut();
    Matcher end =
        Pattern.compile(" " + method + "\\((?s).*?(\\d+): a?return\\s+Exception table")
            .matcher(code);
    assertThat(end.find()).isTrue();
    assertThat(Integer.parseInt(end.group(1))).isGreaterThan(325);
  }

  @Test
  void generatedCodeCallsOnlyTheLinkPackage() {
    Set<String> called = new HashSet<>();
    for (JavaClass type : classesOf("samples")) {
      if (type.getName().contains(".NetStats")) {
        type.getCodeUnitCallsFromSelf()
            .forEach(call -> called.add(call.getTargetOwner().getPackageName()));
      }
    }
    assertThat(called)
        .containsExactly("dev.xstats.link", "dev.xstats.samples.net", "java.lang", "java.io");
  }
}
