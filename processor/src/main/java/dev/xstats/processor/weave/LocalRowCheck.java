package dev.xstats.processor.weave;

import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.xstats.processor.check.Tag;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;

/** Refuses rows in places that annotation processing never sees. */
final class LocalRowCheck {
  private LocalRowCheck() {}

  static void check(Usages usages, SourceFile source, JavacServices javac) {
    for (TreePath row : usages.rows()) {
      Element element = javac.trees().getElement(row);
      Tree parent = row.getParentPath().getLeaf();
      if (parent instanceof LambdaExpressionTree || parent instanceof CatchTree) {
        source.error(
            row,
            Tag.NOT_WOVEN.message(
                "A parameter of a lambda or of a catch clause cannot be a row; move the code to a method, and annotate that"));
      } else if (parent instanceof ClassTree || parent instanceof MethodTree) {
        checkIsNotLocal(row, element, source);
      }
    }
  }

  private static void checkIsNotLocal(TreePath place, Element row, SourceFile source) {
    if (!isLocal(row)) {
      return;
    }
    String message =
        Tag.NOT_WOVEN.message(
            "A local or anonymous class cannot have rows, since no table can be generated for it; make it a member class, or put the row on a method that it calls");
    // No probe can name the row of such a field, so no number goes missing.
    if (row.getKind().isField()) {
      source.warn(place, message);
    } else {
      source.error(place, message);
    }
  }

  static boolean isLocal(Element element) {
    return Stream.iterate(element, Objects::nonNull, Element::getEnclosingElement)
        .anyMatch(
            outer ->
                outer instanceof TypeElement type
                    && (type.getNestingKind() == NestingKind.LOCAL
                        || type.getNestingKind() == NestingKind.ANONYMOUS));
  }
}
