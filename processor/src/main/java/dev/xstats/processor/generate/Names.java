package dev.xstats.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.NameAllocator;
import dev.xstats.processor.model.GeneratedCode;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.TableDeclaration;
import dev.xstats.weaver.RowKind;
import dev.xstats.weaver.WovenNames;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/**
 * The names in one generated class. Rows keep theirs, and any other name that would clash is
 * changed.
 */
final class Names {
  private final Set<String> rowNames;
  private final ClassName outerClass;
  private final boolean isOptional;

  /** Those of the unnamed package cannot be written in any other way. */
  private final Set<String> labelClasses;

  private final Map<String, String> cellFields = new HashMap<>();

  Names(TableDeclaration table, boolean isOptional) {
    this.isOptional = isOptional;
    rowNames = table.rows().stream().map(Row::name).collect(Collectors.toUnmodifiableSet());
    outerClass = ClassName.get(table.packageName(), table.className().value());
    labelClasses =
        table.rows().stream()
            .flatMap(row -> row.options().labelType().stream())
            .map(type -> ClassName.get(type).topLevelClassName().canonicalName())
            .collect(Collectors.toUnmodifiableSet());
    NameAllocator fields = new NameAllocator();
    rowNames.forEach(fields::newName);
    fields.newName(allocatedSlots());
    fields.newName(cellFactory());
    for (Row row : table.rows()) {
      cellFields.put(row.name(), fields.newName(decapitalize(row.stem())));
    }
  }

  static String decapitalize(String stem) {
    int first = stem.codePointAt(0);
    return Character.toString(Character.toLowerCase(first))
        + stem.substring(Character.charCount(first));
  }

  Set<String> rowNames() {
    return rowNames;
  }

  /**
   * {@code preferred}, with underscores added until it hides no row, no label and not the class.
   */
  String free(String preferred) {
    String name = preferred;
    while (rowNames.contains(name)
        || labelClasses.contains(name)
        || name.equals(outerClass.simpleName())) {
      name += "_";
    }
    return name;
  }

  String table() {
    return free("TABLE");
  }

  /** Whether the runtime is optional, so that nested classes hold all that has one of its types. */
  boolean isOptional() {
    return isOptional;
  }

  /**
   * The modifiers of a member that only the generated classes use. Before Java 11, a private one
   * would cost each of the others a further method to reach it.
   */
  Modifier[] hidden() {
    return isOptional ? new Modifier[0] : new Modifier[] {Modifier.PRIVATE};
  }

  ClassName outerClass() {
    return outerClass;
  }

  /** The class that declares the table to the runtime, and does the probes' work. */
  ClassName tableClass() {
    return isOptional ? outerClass.nestedClass(free("XStatsTable")) : outerClass;
  }

  /** A static member of {@link #tableClass}, as the other classes must write it. */
  String inTable(String member) {
    return isOptional ? tableClass().simpleName() + "." + member : member;
  }

  /** The class that has an instance's storage, and does the work of its probes. */
  ClassName stateClass() {
    return isOptional ? tableClass().nestedClass(free("InstanceState")) : instanceClass();
  }

  /** The field of an instance that holds its {@link #stateClass}, where that is another class. */
  String state() {
    return free("state");
  }

  /** A member of {@link #stateClass}, as an instance must write it. */
  String inState(String member) {
    return isOptional ? state() + "." + member : member;
  }

  /** The class of the rows' constants under an optional runtime. */
  ClassName rowClass() {
    return outerClass.nestedClass(free("Row"));
  }

  /** What {@code enable} and a gauge's callback are undone by. */
  ClassName registrationClass() {
    return isOptional ? outerClass.nestedClass(free("Registration")) : LinkTypes.REGISTRATION;
  }

  ClassName entryClass() {
    return outerClass.nestedClass(WovenNames.ENTRY_CLASS);
  }

  /** A call of one of the entry class's static methods, from any other class. */
  String inEntryClass(String call) {
    boolean isHidden = rowNames.contains(WovenNames.ENTRY_CLASS);
    return (isHidden ? "((" + WovenNames.ENTRY_CLASS + ") null)" : WovenNames.ENTRY_CLASS)
        + "."
        + call;
  }

  /** A class as the qualifier of a static member, where a row of its name would hide it. */
  CodeBlock inExpression(ClassName type) {
    return rowNames.contains(type.simpleName())
        ? CodeBlock.of("$L", type.canonicalName())
        : CodeBlock.of("$T", type);
  }

  String tableTarget() {
    return free("TARGET");
  }

  ClassName instanceClass() {
    return outerClass.nestedClass(GeneratedCode.INSTANCE_CLASS);
  }

  /** The name of the parameter that takes one of the table's instances. */
  String instance() {
    return free("instance");
  }

  String instanceTarget() {
    return free("target");
  }

  String instanceSlots() {
    return free("slots");
  }

  String instanceCells() {
    return free("cells");
  }

  String instanceSoleCell() {
    return free("sole");
  }

  /** The name of the parameter that takes a label. */
  String by() {
    return free("by");
  }

  /** The name of the label's parameter, or the text {@code null} for a row with no labels. */
  String labelOf(Row row) {
    return row.options().isLabelled() ? by() : "null";
  }

  ClassName cellClass() {
    return tableClass().nestedClass(free("Cell"));
  }

  /** The cell class's field for its array of cells, which a row's field must not be named after. */
  String allocatedSlots() {
    return free("allocated");
  }

  /** The cell class's field for its factory, which a row's field must not be named after. */
  String cellFactory() {
    return free("factory");
  }

  ClassName cellFactoryClass() {
    return tableClass().nestedClass(free("CellFactory"));
  }

  String cellField(Row row) {
    return Objects.requireNonNull(cellFields.get(row.name()));
  }

  /** The row's field as the cell class must write it, where an inherited constant may hide it. */
  String rowInCell(Row row) {
    return row.name().equals(LinkTypes.SLOT_COUNT)
        ? tableClass().simpleName() + "." + row.name()
        : row.name();
  }

  /** The parameter of a row's recording method. */
  String parameter(RowKind kind) {
    return free(
        switch (kind) {
          case COUNTER -> "amount";
          case INT_VAL -> "value";
          case TIME_VAL -> "nanos";
          case GAUGE -> "delta";
        });
  }
}
