package dev.xstats.processor.model;

import dev.xstats.weaver.MemberKeys;
import dev.xstats.weaver.RowKind;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/**
 * An enum constant, another field that carries a row annotation, or one such annotation on a
 * method, constructor or parameter. In a table that passed its checks, each has exactly one
 * annotation, and each field is a constant.
 *
 * @param memberKey how the weaver finds the member; empty for a field
 */
public record Row(
    Element element,
    String name,
    List<RowAnnotation> annotations,
    DocComment doc,
    boolean isDeprecated,
    String memberKey) {
  /** Whether a field can have this name. */
  public static boolean isName(String name) {
    return SourceVersion.isIdentifier(name)
        && !SourceVersion.isKeyword(name)
        && name.codePoints().noneMatch(Character::isIdentifierIgnorable);
  }

  /** Whether this is declared on a method, constructor or parameter. */
  public boolean isOnMember() {
    return !memberKey.isEmpty();
  }

  /** Whether this is an enum constant. */
  public boolean isConstant() {
    return element.getKind() == ElementKind.ENUM_CONSTANT;
  }

  /** The one annotation of a checked row. */
  public RowAnnotation annotation() {
    return annotations.get(0);
  }

  /** The kind of a checked row. */
  public RowKind kind() {
    return annotation().kind();
  }

  /** The options of a checked row. */
  public RowOptions options() {
    return annotation().options();
  }

  /** The method or constructor that has the annotation, or whose parameter has it. */
  public ExecutableElement method() {
    return (ExecutableElement)
        Objects.requireNonNull(
            element.getKind() == ElementKind.PARAMETER ? element.getEnclosingElement() : element);
  }

  /** Whether this is on a method that returns a {@link CompletionStage}. */
  public boolean returnsStage() {
    return element instanceof ExecutableElement method && isStage(method.getReturnType());
  }

  private static boolean isStage(TypeMirror type) {
    if (type instanceof TypeVariable variable) {
      return isStage(variable.getUpperBound());
    }
    if (type.getKind() == TypeKind.INTERSECTION) {
      return ((IntersectionType) type).getBounds().stream().anyMatch(Row::isStage);
    }
    return type instanceof DeclaredType declared
        && declared.asElement() instanceof TypeElement named
        && (named.getQualifiedName().contentEquals(CompletionStage.class.getName())
            || isStage(named.getSuperclass())
            || named.getInterfaces().stream().anyMatch(Row::isStage));
  }

  /** For a checked row with an outcome, the hidden twin whose probes record its failures. */
  public Optional<Row> failures() {
    return options().hasOutcome()
        ? Optional.of(
            new Row(
                element,
                name + "$failed",
                annotations,
                doc,
                false,
                MemberKeys.ofFailure(memberKey)))
        : Optional.empty();
  }

  /** The letter of a checked row. */
  public char category() {
    return annotation().category().value();
  }

  /** The names of the public methods that this row gets if it is of the given kind. */
  public List<String> methodNames(RowKind kind) {
    return switch (kind) {
      case COUNTER, INT_VAL -> List.of(recordingMethod(kind));
      case TIME_VAL -> List.of(startMethod(), stopMethod(), recordingMethod(kind));
      case GAUGE -> List.of(recordingMethod(kind), setMethod(), observeMethod());
    };
  }

  /** The name of the method that takes a checked row's amount, value, duration or delta. */
  public String recordingMethod() {
    return recordingMethod(kind());
  }

  private String recordingMethod(RowKind kind) {
    return switch (kind) {
      case COUNTER -> "count" + stem();
      case INT_VAL -> "record" + stem();
      case TIME_VAL -> "record" + stem() + "Nanos";
      case GAUGE -> "add" + stem();
    };
  }

  /** The name of the method that starts this row's timer. */
  public String startMethod() {
    return "start" + stem();
  }

  /** The name of the method that stops this row's timer. */
  public String stopMethod() {
    return "stop" + stem();
  }

  /** The name of the method that sets this row's gauge. */
  public String setMethod() {
    return "set" + stem();
  }

  /** The name of the method that gives this row's gauge a callback. */
  public String observeMethod() {
    return "observe" + stem();
  }

  /** The name as methods have it: {@code PUT_LOCAL} and {@code putLocal} give {@code PutLocal}. */
  public String stem() {
    StringBuilder stem = new StringBuilder();
    for (String word : name().split("_", -1)) {
      boolean mixedCase = word.codePoints().anyMatch(Character::isLowerCase);
      word.codePoints().limit(1).map(Character::toUpperCase).forEach(stem::appendCodePoint);
      word.codePoints()
          .skip(1)
          .map(c -> mixedCase ? c : Character.toLowerCase(c))
          .forEach(stem::appendCodePoint);
    }
    return stem.toString();
  }
}
