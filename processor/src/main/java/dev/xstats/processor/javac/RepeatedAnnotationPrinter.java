package dev.xstats.processor.javac;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.xstats.processor.check.Problem;
import dev.xstats.processor.model.Site;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Puts an error on one of several annotations of the same type. The messager cannot: javac looks
 * for their container, which is not in the source, and settles for the declaration. This class is
 * apart because it needs {@code jdk.compiler}, which another compiler may not have.
 */
final class RepeatedAnnotationPrinter {
  private RepeatedAnnotationPrinter() {}

  /**
   * Prints the problem if it is about a repeated annotation, and says whether it did.
   *
   * @throws IllegalArgumentException if the environment is not javac's own
   */
  static boolean print(Problem problem, ProcessingEnvironment environment) {
    Site site = problem.site();
    AnnotationMirror annotation = site.annotation();
    if (annotation == null
        || !(site.element() instanceof TypeElement type)
        || type.getAnnotationMirrors().contains(annotation)) {
      return false;
    }
    Trees trees = Trees.instance(environment);
    TreePath path = trees.getPath(type);
    if (path == null) {
      return false;
    }
    Element annotationType = annotation.getAnnotationType().asElement();
    List<AnnotationTree> usages =
        new ArrayList<>(((ClassTree) path.getLeaf()).getModifiers().getAnnotations());
    usages.removeIf(
        use ->
            !annotationType.equals(trees.getElement(new TreePath(path, use.getAnnotationType()))));
    if (site.repetition() >= usages.size()) {
      return false; // The user wrote the container, so the messager finds it.
    }
    Tree place = valueIn(usages.get(site.repetition()), annotation, site.value());
    trees.printMessage(Diagnostic.Kind.ERROR, problem.message(), place, path.getCompilationUnit());
    return true;
  }

  /** Finds a value's tree by its position: a mirror lists its values in the order of the source. */
  private static Tree valueIn(
      AnnotationTree use, AnnotationMirror annotation, @Nullable AnnotationValue value) {
    int index = new ArrayList<>(annotation.getElementValues().values()).indexOf(value);
    List<? extends ExpressionTree> arguments = use.getArguments();
    return index >= 0
            && index < arguments.size()
            && arguments.get(index) instanceof AssignmentTree assignment
        ? assignment.getExpression()
        : use;
  }
}
