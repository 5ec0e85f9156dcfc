package dev.xstats.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import dev.xstats.processor.model.Row;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * What surrounds the own parameters of a probe: before them an instance and a label, and after them
 * a position. A twin is static, so it takes the instance that its probe has as {@code this}.
 */
record ProbeShape(Names names, Caller caller, boolean onInstance) {
  private boolean takesInstance() {
    return onInstance && caller == Caller.WOVEN;
  }

  /** Starts a method, up to its own parameters. */
  MethodSpec.Builder begin(String name, Modifier access, Row row, String javadoc) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(name).addModifiers(access).addJavadoc("$L\n", javadoc);
    if (takesInstance() || !onInstance) {
      method.addModifiers(Modifier.STATIC);
    }
    if (takesInstance()) {
      method
          .addJavadoc("\n@param $L the instance\n", names.instance())
          .addParameter(names.instanceClass(), names.instance());
    }
    row.options()
        .labelType()
        .ifPresent(
            type ->
                method
                    .addJavadoc("\n@param $L the part of the row\n", names.by())
                    .addParameter(ClassName.get(type), names.by()));
    return method;
  }

  /** Adds the parameters that follow its own. */
  MethodSpec.Builder end(MethodSpec.Builder method) {
    return caller.endParameters(method, names);
  }

  /** The arguments for another method of this shape. */
  String forward(Row row, String own) {
    return join(takesInstance() ? names.instance() : "", row, own) + caller.position(names);
  }

  /** The arguments for the row's method in the cell class; {@code own} may be empty. */
  String toCell(Row row, String own) {
    return join(onInstance ? instance() : "", row, own);
  }

  private String join(String instance, Row row, String own) {
    List<String> arguments =
        new ArrayList<>(List.of(instance, row.options().isLabelled() ? names.by() : "", own));
    arguments.removeIf(String::isEmpty);
    return String.join(", ", arguments);
  }

  /** The arguments for a method of the target, which takes a label and a position always. */
  String toTarget(Row row, String own) {
    return String.join(", ", row.name(), names.labelOf(row), own)
        + (caller == Caller.WOVEN ? caller.position(names) : ", null, 0");
  }

  /** What stands before a member of the instance class, or of the outer class. */
  String receiver() {
    return takesInstance() ? names.instance() + "." : "";
  }

  /** The target, as the method must write it. */
  String target() {
    return receiver() + (onInstance ? names.instanceTarget() : names.tableTarget());
  }

  private String instance() {
    return takesInstance() ? names.instance() : "this";
  }
}
