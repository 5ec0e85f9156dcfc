package dev.xstats.processor.check;

import dev.xstats.processor.model.GeneratedCode;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.RowOptions;
import dev.xstats.processor.model.Site;
import dev.xstats.processor.model.TableDeclaration;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;

/** The rules for the options of one table's rows. */
final class OptionChecks {
  private final TableDeclaration table;
  private final Problems problems;
  private int labels;

  OptionChecks(TableDeclaration table, Problems problems) {
    this.table = table;
    this.problems = problems;
  }

  /** Checks the options of one of a row's annotations. */
  void check(Row row, RowOptions options) {
    if (!options.unit().value().isEmpty()) {
      ValueChecks.checkText("unit", options.unit(), problems);
    }
    if (options.sampleEvery().value() < 1) {
      problems.add(
          options.sampleEvery().site(),
          Tag.SAMPLE_EVERY,
          "sampleEvery is %d; give 1 to time every call, or more to time one call in that many",
          options.sampleEvery().value());
    }
    if (options.isLabelled()) {
      checkBy(row, options);
    }
    try {
      List<Long> unused = options.edges();
    } catch (IllegalArgumentException bad) {
      problems.add(
          options.buckets().site(),
          Tag.BUCKETS,
          "These are no edges of buckets; %s",
          String.valueOf(bad.getMessage()));
    }
    if (options.hasOutcome()) {
      checkOutcome(row, options);
    }
    if (options.async().value() && !row.returnsStage()) {
      problems.add(
          options.async().site(),
          Tag.ASYNC,
          "async needs a method that returns a CompletionStage, such as a CompletableFuture; remove it, or time the work with the generated methods");
    }
  }

  private void checkOutcome(Row row, RowOptions options) {
    labels += options.isLabelled() ? options.labels().size() : 2;
    if (!row.isOnMember()) {
      problems.add(
          options.outcome().site(),
          Tag.OUTCOME,
          "outcome needs a method or constructor, which can fail; for a row that is recorded by hand, use by with an enum of your own");
    } else if (options
        .labelType()
        .filter(
            type -> type.getSimpleName().toString().replace("_", "").equalsIgnoreCase("outcome"))
        .isPresent()) {
      problems.add(
          options.outcome().site(),
          Tag.OUTCOME,
          "by and outcome would both give the label outcome; remove one of them, or rename the enum");
    }
  }

  private void checkBy(Row row, RowOptions options) {
    Site site = options.by().site();
    TypeElement type = options.labelType().orElse(null);
    List<String> constants = options.labels();
    if (type == null || constants.isEmpty()) {
      problems.add(
          site,
          Tag.BY,
          "by needs an enum with a constant for each part, and %s %s; for names that are known only at run time, use @StatsTable(instances = true)",
          options.by().value(),
          type == null ? "is not an enum" : "has none");
    } else if (!isReachable(type)) {
      problems.add(
          site,
          Tag.BY,
          "%s takes %s as a parameter and cannot see it; make it, and any class around it, visible to %s",
          table.className().value(),
          type.getSimpleName(),
          table.packageName().isEmpty() ? "the unnamed package" : table.packageName());
    } else if (table.hasInstances() && topLevelName(type).equals(GeneratedCode.INSTANCE_CLASS)) {
      problems.add(
          site,
          Tag.BY,
          "The generated class Instance would hide %s; rename it, or move it into a package",
          type.getQualifiedName());
    } else if (constants.size() > Limits.CONSTANTS
        || String.join("", constants).length() > Limits.CONSTANTS_LENGTH) {
      problems.add(
          site,
          Tag.LIMIT,
          "%s is too large; the limit for by is %,d constants, with %,d characters in their names",
          type.getSimpleName(),
          Limits.CONSTANTS,
          Limits.CONSTANTS_LENGTH);
    } else {
      labels += constants.size();
      if (row.isOnMember()) {
        checkParameter(row.method(), type, site);
      }
    }
  }

  private static String topLevelName(TypeElement type) {
    return type.getQualifiedName().toString().split("\\.", -1)[0];
  }

  private boolean isReachable(TypeElement type) {
    boolean isPublic = true;
    Element scope = type;
    for (;
        scope instanceof TypeElement;
        scope = Objects.requireNonNull(scope.getEnclosingElement())) {
      if (scope.getModifiers().contains(Modifier.PRIVATE)) {
        return false;
      }
      isPublic &= scope.getModifiers().contains(Modifier.PUBLIC);
    }
    return isPublic
        || (scope instanceof PackageElement home
            && home.getQualifiedName().contentEquals(table.packageName()));
  }

  private void checkParameter(ExecutableElement method, TypeElement type, Site site) {
    long candidates =
        method.getParameters().stream()
            .filter(p -> p.asType() instanceof DeclaredType given && given.asElement().equals(type))
            .count();
    if (candidates != 1) {
      problems.add(
          site,
          Tag.BY,
          "On a member, by takes its constant from the one parameter of type %s, and %s has %d; declare the row in an enum table, and record it by hand",
          type.getSimpleName(),
          method,
          candidates);
    }
  }

  /** Checks what the rows add up to. */
  void checkTable() {
    if (labels > Limits.LABELS) {
      problems.add(
          Site.of(table.type()),
          Tag.LIMIT,
          "by splits this table's rows into %,d parts and the limit is %,d; split it into several tables",
          labels,
          Limits.LABELS);
    }
  }
}
