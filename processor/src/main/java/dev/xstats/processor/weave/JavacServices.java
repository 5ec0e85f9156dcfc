package dev.xstats.processor.weave;

import com.sun.source.tree.ClassTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.xstats.processor.read.TableContextReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** The services of one run of javac. */
public record JavacServices(Trees trees, Elements elements, Types types) {
  public JavacServices(JavacTask task) {
    this(Trees.instance(task), task.getElements(), task.getTypes());
  }

  /** The classes that enclose a place, from the innermost. */
  Stream<TypeElement> classesAround(TreePath place) {
    return Stream.iterate(place, Objects::nonNull, TreePath::getParentPath)
        .filter(outer -> outer.getLeaf() instanceof ClassTree)
        .map(trees::getElement)
        .filter(TypeElement.class::isInstance)
        .map(TypeElement.class::cast);
  }

  /** Whether a class's code can use a runtime that is new enough. */
  boolean seesRuntime(TreePath type) {
    return new TableContextReader(elements)
        .seesRuntime(elements.getModuleOf(trees.getElement(type)));
  }

  /** A class's name as class files spell it. */
  String internalName(TypeElement type) {
    return elements.getBinaryName(type).toString().replace('.', '/');
  }

  String descriptor(ExecutableElement method) {
    return method.getParameters().stream()
            .map(parameter -> descriptor(parameter.asType()))
            .collect(Collectors.joining("", "(", ")"))
        + descriptor(method.getReturnType());
  }

  private String descriptor(TypeMirror type) {
    TypeMirror erased = types.erasure(type);
    return switch (erased.getKind()) {
      case ARRAY -> "[" + descriptor(((ArrayType) erased).getComponentType());
      case DECLARED, ERROR -> "L" + internalName((TypeElement) types.asElement(erased)) + ";";
      case BOOLEAN -> "Z";
      case LONG -> "J";
      default -> erased.getKind().name().substring(0, 1);
    };
  }

  /** The elements that are given in an annotation. */
  static Map<String, Object> valuesOf(AnnotationMirror annotation) {
    Map<String, Object> values = new HashMap<>();
    annotation
        .getElementValues()
        .forEach((name, value) -> values.put(name.getSimpleName().toString(), value.getValue()));
    return values;
  }

  /** An annotation of a declaration, by its qualified name. */
  static Optional<AnnotationMirror> annotation(Element element, String name) {
    for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
      if (((TypeElement) mirror.getAnnotationType().asElement())
          .getQualifiedName()
          .contentEquals(name)) {
        return Optional.of(mirror);
      }
    }
    return Optional.empty();
  }
}
