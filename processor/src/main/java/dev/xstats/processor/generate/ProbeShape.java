package dev.xstats.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.xstats.processor.model.Row;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/**
 * The parameters that surround a probe's own: before them an instance and a label, and after them a
 * file and a line. An entry point is static, so it takes as a parameter the instance that the other
 * methods have as {@code this}.
 */
record ProbeShape(Names names, MethodRole role, boolean onInstance) {
  private boolean takesInstance() {
    return onInstance && role == MethodRole.ENTRY_POINT;
  }

  /** Starts a method, up to its own parameters. */
  MethodSpec.Builder begin(String name, Row row, String javadoc) {
    MethodSpec.Builder method = begin(name, javadoc);
    row.options()
        .labelType()
        .ifPresent(
            type ->
                method
                    .addJavadoc("@param $L the label to record under\n", names.by())
                    .addParameter(ClassName.get(type), names.by()));
    return method;
  }

  /** Starts a method that belongs to no one row, and so takes no label. */
  MethodSpec.Builder begin(String name, String javadoc) {
    MethodSpec.Builder method = MethodSpec.methodBuilder(name).addJavadoc("$L\n\n", javadoc);
    method.addModifiers(
        role == MethodRole.BODY ? names.hidden() : new Modifier[] {Modifier.PUBLIC});
    if (takesInstance() || !onInstance) {
      method.addModifiers(Modifier.STATIC);
    }
    if (takesInstance()) {
      method
          .addJavadoc("@param $L the instance to record in\n", names.instance())
          .addParameter(names.instanceClass(), names.instance());
    }
    return method;
  }

  /** Adds the parameters that follow the probe's own. */
  MethodSpec.Builder end(MethodSpec.Builder method) {
    return role.addPosition(method, names);
  }

  /** A call of one of the row's private methods; {@code own} arguments may be empty. */
  CodeBlock call(String method, Row row, String own) {
    return CodeBlock.of(
        "$L$L($L)",
        takesInstance() ? names.instance() + "." : "",
        member(method),
        join(label(row), own, position()));
  }

  /** A member of the class that has the bodies, as a method of this shape must write it. */
  private String member(String name) {
    if (role == MethodRole.BODY) {
      return name;
    }
    return onInstance ? names.inState(name) : names.inTable(name);
  }

  /** The file and the line as arguments. */
  String position() {
    return role.position(names);
  }

  /** The label as an argument, or nothing for a row that has none. */
  String label(Row row) {
    return row.options().isLabelled() ? names.by() : "";
  }

  /** The field that holds the runtime's {@code Target} of the instance, or of the table. */
  String target() {
    return member(onInstance ? names.instanceTarget() : names.tableTarget());
  }

  /** Joins the arguments that are not empty. */
  static String join(String... arguments) {
    return Stream.of(arguments).filter(text -> !text.isEmpty()).collect(Collectors.joining(", "));
  }
}
