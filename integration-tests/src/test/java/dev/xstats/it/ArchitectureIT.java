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
    JavaClasses classes = classesOf(module);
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

  @Test
  void theSlowPathOfAValueIsTooLongForTheJitToInline() {
    Path cell = Built.ROOT.resolve("runtime/target/classes/dev/xstats/stats/Cell.class");
    String code = new Command(Built.ROOT, Built.jdk("javap"), "-p", "-c", cell).run().quietOut();
    Matcher end = Pattern.compile("void commit\\((?s).*?(\\d+): return").matcher(code);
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
    assertThat(called).containsExactly("dev.xstats.link", "dev.xstats.samples.net", "java.lang");
  }
}
