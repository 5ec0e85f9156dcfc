package dev.xstats.processor.check;

import dev.xstats.config.Mask;
import dev.xstats.processor.model.CategoryName;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.RowAnnotation;
import dev.xstats.processor.model.Site;
import dev.xstats.processor.model.TableDeclaration;
import dev.xstats.processor.model.TotalLine;
import dev.xstats.weaver.RowKind;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The rules for a table's category names, its totals and the categories that it keeps on. */
final class SummaryChecks {
  private SummaryChecks() {}

  static void check(TableDeclaration table, Problems problems) {
    checkCategoryNames(table.categories(), problems);
    checkTotals(table, problems);
    mistakeInAlwaysOn(table)
        .ifPresent(
            mistake -> problems.add(table.alwaysOn().site(), Tag.MASK, "alwaysOn: %s", mistake));
  }

  private static Optional<String> mistakeInAlwaysOn(TableDeclaration table) {
    String text = table.alwaysOn().value();
    if (text.contains("=")) {
      return Optional.of("it is of this table alone, so it takes no scope");
    }
    try {
      Mask mask = Mask.parse(text);
      return mask.namesOtherThan(table.categoryNames().values()).stream()
          .findFirst()
          .map(name -> "no @StatCategory here has the name " + name)
          .or(() -> mask.takeWarning(table.name(), table.categoryNames()));
    } catch (IllegalArgumentException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  private static void checkCategoryNames(List<CategoryName> categories, Problems problems) {
    Set<Character> named = new HashSet<>();
    for (CategoryName category : categories) {
      char letter = category.letter().value();
      ValueChecks.checkCategory(category.letter(), problems);
      ValueChecks.checkText("name", category.name(), problems);
      if (ValueChecks.holdsRows(letter) && !named.add(letter)) {
        problems.add(
            category.letter().site(),
            Tag.DUPLICATE_CATEGORY,
            "Category '%c' is named twice; remove one @StatCategory",
            letter);
      }
    }
  }

  private static void checkTotals(TableDeclaration table, Problems problems) {
    if (table.totals().size() > Limits.TOTALS) {
      problems.add(
          Site.of(table.type()),
          Tag.LIMIT,
          "This table has %,d totals and the limit is %,d; remove some or split the table",
          table.totals().size(),
          Limits.TOTALS);
    }
    Set<List<?>> seen = new HashSet<>();
    for (TotalLine total : table.totals()) {
      char category = total.category().value();
      if (!seen.add(List.of(category, total.kind(), total.label().value(), total.rate().value()))) {
        problems.add(
            total.site(),
            Tag.DUPLICATE_TOTAL,
            "The total \"%s\" repeats an earlier @Total; remove it",
            total.label().value());
        continue;
      }
      ValueChecks.checkCategory(total.category(), problems);
      ValueChecks.checkText("label", total.label(), problems);
      checkRate(total, problems);
      if (ValueChecks.holdsRows(category)
          && table.rows().stream().noneMatch(row -> mayMatch(row, total))) {
        problems.add(
            total.category().site(),
            Tag.EMPTY_TOTAL,
            "No @%s row is in category '%c'; change this total's category or kind, or remove it",
            total.kind().annotationName(),
            category);
      }
    }
  }

  private static void checkRate(TotalLine total, Problems problems) {
    if (total.rate().value().isEmpty()) {
      return;
    }
    if (total.kind() == RowKind.INT_VAL) {
      ValueChecks.checkText("rate", total.rate(), problems);
    } else {
      problems.add(
          total.rate().site(),
          Tag.RATE,
          "A %s total has no rate; remove it, or total INT_VAL rows that record 1 or 0",
          total.kind());
    }
  }

  /** Whether a total may cover a row. A faulty row counts, so that one mistake gives one error. */
  private static boolean mayMatch(Row row, TotalLine total) {
    for (RowAnnotation annotation : row.annotations()) {
      char category = annotation.category().value();
      if (annotation.kind() == total.kind()
          && (category == total.category().value() || !ValueChecks.holdsRows(category))) {
        return true;
      }
    }
    return row.annotations().isEmpty();
  }
}
