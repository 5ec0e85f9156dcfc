package dev.xstats.processor.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.xstats.processor.model.Row;
import dev.xstats.weaver.RowKind;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * Generates the methods of the cell class that store a row's events, for a table or an instance.
 */
final class CellMethods {
  private final Names names;
  private final boolean onInstance;
  private final String cell;

  CellMethods(Names names, boolean onInstance) {
    this.names = names;
    this.onInstance = onInstance;
    this.cell = names.free("cell");
  }

  /** Whether the row is a field of the cell. The runtime keeps the others in arrays. */
  static boolean isField(Row row) {
    return !row.options().isSplit() && !row.options().isSampled();
  }

  static String skipMethod(Row row) {
    return "skip" + row.stem();
  }

  static String drawMethod(Row row) {
    return "draw" + row.stem();
  }

  List<MethodSpec> of(Row row) {
    if (row.kind() == RowKind.COUNTER) {
      return List.of(countOne(row), countAmount(row));
    }
    return row.options().isSampled()
        ? List.of(recordValue(row), skip(row), draw(row))
        : List.of(recordValue(row));
  }

  private MethodSpec countOne(Row row) {
    CodeBlock own =
        isField(row)
            ? CodeBlock.of("$L++", storage(row))
            : CodeBlock.of("$L.count($L)", cell, part(row));
    return ownOrShared(recording(row, ""), own, shared("countShared", row, "1"));
  }

  private MethodSpec countAmount(Row row) {
    String amount = names.parameter(row.kind());
    MethodSpec.Builder method = recording(row, amount);
    if (isField(row)) {
      method
          .beginControlFlow(
              "if ($L != null && $L.fits($L, $L))", cell, names.table(), storage(row), amount)
          .addStatement("$L += $L", storage(row), amount)
          .nextControlFlow("else");
    } else {
      method.beginControlFlow(
          "if ($1L == null || !$1L.tryCount($2L, $3L))", cell, part(row), amount);
    }
    return method.addStatement(shared("countShared", row, amount)).endControlFlow().build();
  }

  private MethodSpec recordValue(Row row) {
    String parameter = names.parameter(row.kind());
    String value =
        row.kind() == RowKind.TIME_VAL ? names.table() + ".duration(" + parameter + ")" : parameter;
    return ownOrShared(
        recording(row, parameter),
        CodeBlock.of("$L.record($L, $L)", cell, isField(row) ? storage(row) : part(row), value),
        shared("recordShared", row, value));
  }

  private MethodSpec skip(Row row) {
    return ownOrShared(
        storing(skipMethod(row), "Counts an untimed call of", row, ""),
        CodeBlock.of("$L.skip($L)", cell, part(row)),
        CodeBlock.of("$L.skipShared($L)", target(), part(row)));
  }

  private MethodSpec draw(Row row) {
    String nanos = names.parameter(row.kind());
    return ownOrShared(
        storing(drawMethod(row), "Stores the time of a randomly sampled call of", row, nanos),
        CodeBlock.of("$L.draw($L, $L)", cell, part(row), nanos),
        CodeBlock.of("$L.drawShared($L, $L)", target(), part(row), nanos));
  }

  private MethodSpec ownOrShared(MethodSpec.Builder method, CodeBlock own, CodeBlock shared) {
    return method
        .beginControlFlow("if ($L != null)", cell)
        .addStatement(own)
        .nextControlFlow("else")
        .addStatement(shared)
        .endControlFlow()
        .build();
  }

  private CodeBlock shared(String hook, Row row, String value) {
    return isField(row) && !onInstance
        ? CodeBlock.of("$L.$L($L, $L)", names.table(), hook, names.rowInCell(row), value)
        : CodeBlock.of("$L.$L($L, $L)", target(), hook, part(row), value);
  }

  private MethodSpec.Builder recording(Row row, String parameter) {
    return storing(row.recordingMethod(), "Stores an event of", row, parameter);
  }

  /** Starts a method, up to where it has the cell; {@code parameter} is empty if it takes none. */
  private MethodSpec.Builder storing(String name, String action, Row row, String parameter) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(name)
            .addJavadoc("$L {@code $L}.\n", action, row.name())
            .addModifiers(Modifier.STATIC);
    if (onInstance) {
      method
          .addJavadoc("\n@param $L the instance\n", names.instance())
          .addParameter(names.stateClass(), names.instance());
    }
    if (row.options().isLabelled()) {
      method
          .addJavadoc("\n@param $L the label to record under\n", names.by())
          .addParameter(LinkTypes.ANY_ENUM, names.by());
    }
    if (!parameter.isEmpty()) {
      method
          .addJavadoc("\n@param $L what to store\n", parameter)
          .addParameter(long.class, parameter);
    }
    if (onInstance) {
      method
          .beginControlFlow("if ($L.$L == null)", names.instance(), names.instanceSlots())
          .addComment("The table does not know an instance with no name.")
          .addStatement(
              "$L($L)",
              name,
              ProbeShape.join(row.options().isLabelled() ? names.by() : "", parameter))
          .endControlFlow();
    }
    return method.addStatement(
        "$T $L = mine($L)", names.cellClass(), cell, onInstance ? names.instance() : "");
  }

  private String target() {
    return onInstance ? names.instance() + "." + names.instanceTarget() : names.tableTarget();
  }

  private String part(Row row) {
    return names.rowInCell(row) + ", " + names.labelOf(row);
  }

  private String storage(Row row) {
    return cell + "." + names.cellField(row);
  }
}
