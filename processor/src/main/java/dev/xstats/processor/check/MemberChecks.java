package dev.xstats.processor.check;

import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.RowAnnotation;
import dev.xstats.processor.model.Site;
import dev.xstats.weaver.RowKind;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** The rules for one table's rows on methods, constructors and parameters. */
final class MemberChecks {
  private static final Set<TypeKind> RECORDABLE =
      EnumSet.of(
          TypeKind.BOOLEAN,
          TypeKind.BYTE,
          TypeKind.CHAR,
          TypeKind.SHORT,
          TypeKind.INT,
          TypeKind.LONG);

  private final Problems problems;
  private final Map<String, Row> nameOwners = new HashMap<>();
  private final Set<Element> withoutCode = new HashSet<>();

  MemberChecks(Problems problems) {
    this.problems = problems;
  }

  /** Checks the next row, and says whether its name is fit for further checks. */
  boolean check(Row row) {
    if (!row.isOnMember()) {
      row.annotations().forEach(annotation -> checkUnnamed(row, annotation));
    } else if (!hasCode(row) || !hasLegalName(row)) {
      return false;
    } else if (row.kind() == RowKind.INT_VAL) {
      checkValueType(row);
    }
    Row owner = nameOwners.putIfAbsent(row.name(), row);
    if (owner != null) {
      problems.add(
          row.annotation().site(),
          Tag.ROW_NAME,
          "This is a second row named %s, after the one on %s; give one of them name = \"...\"",
          row.name(),
          owner.element());
    }
    return owner == null;
  }

  private void checkUnnamed(Row row, RowAnnotation annotation) {
    if (!annotation.name().value().isEmpty()) {
      problems.add(
          annotation.name().site(),
          Tag.ROW_NAME,
          "Row %s has the name of its constant; remove name, or rename the constant",
          row.name());
    }
  }

  private boolean hasCode(Row row) {
    ExecutableElement method = row.method();
    for (Modifier modifier : EnumSet.of(Modifier.ABSTRACT, Modifier.NATIVE)) {
      if (method.getModifiers().contains(modifier)) {
        if (withoutCode.add(method)) {
          problems.add(
              Site.of(method),
              Tag.NOT_WOVEN,
              "%s is %s, so it has no code to weave a row into; put the row on %s",
              method,
              modifier.name().toLowerCase(Locale.ROOT),
              modifier == Modifier.NATIVE ? "a method that calls it" : "each implementation");
        }
        return false;
      }
    }
    return true;
  }

  private boolean hasLegalName(Row row) {
    if (!Row.isName(row.name())) {
      problems.add(
          row.annotation().name().site(),
          Tag.ROW_NAME,
          "A row's name is also that of a field; give a Java identifier, such as name = \"PUT_LOCAL\"");
    }
    return Row.isName(row.name());
  }

  private void checkValueType(Row row) {
    TypeMirror type =
        row.element() instanceof ExecutableElement method
            ? method.getReturnType()
            : row.element().asType();
    if (!RECORDABLE.contains(type.getKind())) {
      problems.add(
          row.annotation().site(),
          Tag.VALUE_TYPE,
          "@IntVal records a long, int, short, byte, char or boolean, and this is %s; record a number by hand, or count calls with @Counter",
          type);
    }
  }
}
