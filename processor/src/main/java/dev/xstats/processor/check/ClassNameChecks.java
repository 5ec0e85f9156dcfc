package dev.xstats.processor.check;

import dev.xstats.processor.model.GeneratedCode;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.Site;
import dev.xstats.processor.model.TableContext;
import dev.xstats.processor.model.TableDeclaration;
import dev.xstats.weaver.WovenNames;
import java.util.Set;

/** The rules for the name of the generated class. */
final class ClassNameChecks {
  /** Legal as the name of a variable, but not of a class. */
  private static final Set<String> RESTRICTED =
      Set.of("permits", "record", "sealed", "var", "yield");

  private ClassNameChecks() {}

  static void check(
      TableDeclaration table, TableContext context, String nameOwner, Problems problems) {
    String name = table.className().value();
    Site site = table.className().site();
    if (!isClassName(name)) {
      problems.add(
          site,
          Tag.CLASS_NAME,
          "\"%s\" cannot name a class; give a simple name with no package, such as \"%sStats\"",
          name,
          table.type().getSimpleName());
    } else if (name.length() > Limits.NAME_LENGTH) {
      problems.add(
          site,
          Tag.LIMIT,
          "The generated class's name has %,d characters and the limit is %,d; set a shorter className",
          name.length(),
          Limits.NAME_LENGTH);
    } else if ((GeneratedCode.JAVA_LANG_TYPES.contains(name)
            && !GeneratedCode.QUALIFIED_IF_HIDDEN.contains(name))
        || GeneratedCode.IMPORTED_TYPES.contains(name)
        || name.equals(WovenNames.ENTRY_CLASS)
        || (table.hasInstances() && name.equals(GeneratedCode.INSTANCE_CLASS))) {
      problems.add(
          site,
          Tag.CLASS_NAME,
          "The generated class uses another type named %s; set a different className",
          name);
    } else if (context.hasHandWrittenClass()) {
      problems.add(
          site,
          Tag.CLASS_CLASH,
          "This table generates %s, but that class exists; rename it, or set @StatsTable(className = \"...\")",
          table.generatedName());
    } else if (!nameOwner.equals(table.name())) {
      problems.add(
          site,
          Tag.CLASS_CLASH,
          "%s and %s both generate %s; give one of them another @StatsTable(className = \"...\")",
          nameOwner,
          table.name(),
          table.generatedName());
    }
  }

  private static boolean isClassName(String name) {
    return Row.isName(name) && !RESTRICTED.contains(name);
  }
}
