package dev.xstats.processor.check;

import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.RowAnnotation;
import dev.xstats.processor.model.Site;
import dev.xstats.processor.model.TableDeclaration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The rules for the rows of a table. */
final class RowChecks {
  private RowChecks() {}

  static void check(TableDeclaration table, Problems problems) {
    List<Row> rows =
        table.rows().stream().filter(row -> row.isConstant() || row.isOnMember()).toList();
    if (rows.size() > Limits.ROWS) {
      problems.add(
          Site.of(table.type()),
          Tag.LIMIT,
          "This table has %,d rows and the limit is %,d; split it into several tables",
          rows.size(),
          Limits.ROWS);
    }
    Map<String, Row> methodOwners = new HashMap<>();
    MemberChecks members = new MemberChecks(problems);
    OptionChecks options = new OptionChecks(table, problems);
    for (Row row : rows) {
      checkAnnotations(row, problems);
      row.annotations().forEach(annotation -> options.check(row, annotation.options()));
      if (!members.check(row)) {
        continue;
      }
      checkName(row, table, problems);
      if (row.annotations().size() == 1 && !row.stem().isEmpty()) {
        claimMethods(row, methodOwners, problems);
      }
    }
    options.checkTable();
  }

  private static void checkAnnotations(Row row, Problems problems) {
    if (row.annotations().isEmpty()) {
      problems.add(
          Site.of(row.element()),
          Tag.ROW_KIND,
          "Row %s has no kind; add one of @Counter, @IntVal, @TimeVal and @Gauge",
          row.name());
    } else if (row.annotations().size() > 1) {
      String kinds =
          row.annotations().stream()
              .map(annotation -> "@" + annotation.kind().annotationName())
              .collect(Collectors.joining(" and "));
      problems.add(
          Site.of(row.element()),
          Tag.ROW_KIND,
          "Row %s has %s; keep one, and declare a row for each other kind",
          row.name(),
          kinds);
    }
    for (RowAnnotation annotation : row.annotations()) {
      ValueChecks.checkCategory(annotation.category(), problems);
      ValueChecks.checkText("desc", annotation.desc(), problems);
    }
  }

  private static void checkName(Row row, TableDeclaration table, Problems problems) {
    Site site = Site.of(row.element());
    if (row.stem().isEmpty()) {
      problems.add(
          site,
          Tag.ROW_NAME,
          "Row %s gives its methods no name; add a letter or a digit",
          row.name());
    } else if (row.name().equals(table.className().value())) {
      problems.add(
          site,
          Tag.ROW_NAME,
          "Row %s would hide the generated class of that name; rename the row or set className",
          row.name());
    } else if (row.name().length() > Limits.NAME_LENGTH) {
      problems.add(
          site,
          Tag.LIMIT,
          "This row's name has %,d characters and the limit is %,d; shorten it",
          row.name().length(),
          Limits.NAME_LENGTH);
    }
  }

  private static void claimMethods(Row row, Map<String, Row> owners, Problems problems) {
    for (String method : row.methodNames(row.kind())) {
      Row owner = owners.putIfAbsent(method, row);
      if (owner != null) {
        problems.add(
            Site.of(row.element()),
            Tag.METHOD_CLASH,
            "Rows %s and %s both give the method %s; rename one of them%s",
            owner.name(),
            row.name(),
            method,
            row.isOnMember() ? " with name = \"...\"" : "");
        return;
      }
    }
  }
}
