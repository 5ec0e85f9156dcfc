package dev.xstats.processor.check;

import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.Site;
import dev.xstats.processor.model.TableDeclaration;

/** The rules for where the annotations may stand. */
final class PlacementChecks {
  private PlacementChecks() {}

  static void check(TableDeclaration table, Problems problems) {
    if (table.isMarked() && !table.isEnum() && table.memberRows().isEmpty()) {
      problems.add(
          Site.of(table.type()),
          Tag.NOT_ENUM,
          "@StatsTable needs an enum; make %s an enum with a constant for each row, or put rows on its methods",
          table.type().getSimpleName());
      return;
    }
    if (!table.isMarked() && declaresPartOfTable(table)) {
      problems.add(
          Site.of(table.type()),
          Tag.MISSING_TABLE,
          table.isEnum()
              ? "%s has rows, totals or category names but is not a table; add @StatsTable to it"
              : "%s has totals or category names but is not a table; move them to a @StatsTable enum",
          table.type().getSimpleName());
    }
    for (Row row : table.rows()) {
      if (!row.isConstant() && !row.isOnMember()) {
        problems.add(
            row.annotation().site(),
            Tag.NOT_CONSTANT,
            "Field %s cannot be a row; make it a constant of a @StatsTable enum",
            row.name());
      }
    }
  }

  private static boolean declaresPartOfTable(TableDeclaration table) {
    boolean summarises = !table.totals().isEmpty() || !table.categories().isEmpty();
    return (summarises && table.memberRows().isEmpty())
        || table.rows().stream().anyMatch(row -> row.isConstant() && !row.annotations().isEmpty());
  }
}
