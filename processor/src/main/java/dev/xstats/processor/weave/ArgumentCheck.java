package dev.xstats.processor.weave;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.PatternTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import dev.xstats.processor.check.Tag;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Warns of a trace call whose arguments the weaver cannot skip. */
final class ArgumentCheck extends TreeScanner<@Nullable Tree, @Nullable Void> {
  private static final Set<Tree.Kind> UNSKIPPABLE =
      EnumSet.of(
          Tree.Kind.ASSIGNMENT,
          Tree.Kind.PREFIX_INCREMENT,
          Tree.Kind.PREFIX_DECREMENT,
          Tree.Kind.POSTFIX_INCREMENT,
          Tree.Kind.POSTFIX_DECREMENT,
          Tree.Kind.SWITCH_EXPRESSION);

  private ArgumentCheck() {}

  static void check(TreePath path, SourceFile source, JavacServices javac) {
    if (javac.trees().getElement(path).getSimpleName().contentEquals("statsPrintf")) {
      return; // Its arguments are always evaluated.
    }
    List<? extends ExpressionTree> arguments =
        ((MethodInvocationTree) path.getLeaf()).getArguments();
    Tree found = new ArgumentCheck().scan(arguments, null);
    if (found != null) {
      source.warn(
          new TreePath(path, found),
          Tag.SIDE_EFFECT.message(
              "An assignment, switch or pattern makes this call evaluate its arguments even while tracing is off; move it to a statement of its own"));
    }
  }

  @Override
  public @Nullable Tree scan(@Nullable Tree tree, @Nullable Void unused) {
    if (tree == null || tree instanceof LambdaExpressionTree || tree instanceof ClassTree) {
      return null;
    }
    boolean isUnskippable =
        UNSKIPPABLE.contains(tree.getKind())
            || tree instanceof CompoundAssignmentTree
            || tree instanceof PatternTree;
    return isUnskippable ? tree : super.scan(tree, null);
  }

  /** The value of an annotation is written like an assignment. */
  @Override
  public @Nullable Tree visitAnnotation(AnnotationTree tree, @Nullable Void unused) {
    return null;
  }

  @Override
  public @Nullable Tree reduce(@Nullable Tree later, @Nullable Tree earlier) {
    return earlier != null ? earlier : later;
  }
}
