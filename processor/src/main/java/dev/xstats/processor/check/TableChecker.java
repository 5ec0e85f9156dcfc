package dev.xstats.processor.check;

import dev.xstats.processor.model.Site;
import dev.xstats.processor.model.TableContext;
import dev.xstats.processor.model.TableDeclaration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Applies every rule to the tables of one compilation. */
public final class TableChecker {
  /** For each generated class, by module and name, the first table that asked for it. */
  private final Map<String, String> nameOwners = new HashMap<>();

  /** The table's mistakes. Checking a table again gives the same answer. */
  public List<Problem> check(TableDeclaration table, TableContext context) {
    Problems problems = new Problems();
    PlacementChecks.check(table, problems);
    if ((table.isMarked() && table.isEnum()) || !table.memberRows().isEmpty()) {
      ClassNameChecks.check(table, context, nameOwner(table, context), problems);
      SummaryChecks.check(table, problems);
      RowChecks.check(table, problems);
    }
    return problems.toList();
  }

  /** Whether a class can be written under the name that the table asks for. */
  public boolean ownsClassName(TableDeclaration table, TableContext context) {
    Problems problems = new Problems();
    ClassNameChecks.check(table, context, nameOwner(table, context), problems);
    return problems.toList().isEmpty();
  }

  private String nameOwner(TableDeclaration table, TableContext context) {
    return nameOwners.computeIfAbsent(
        context.moduleName() + "/" + table.generatedName(), name -> context.earlierOwner());
  }

  /** The problem of a table whose module does not see the runtime. */
  public static Problem missingRuntime(TableDeclaration table, TableContext context) {
    String fix =
        context.moduleName().isEmpty()
            ? "add dev.xstats:xstats-runtime to the compile class path"
            : "put dev.xstats:xstats-runtime on the module path and add 'requires dev.xstats;' to module "
                + context.moduleName();
    return new Problem(
        Site.of(table.type()),
        Tag.MISSING_RUNTIME.message(
            "A table needs the XStats runtime; %s. It must not be older than the processor", fix));
  }
}
