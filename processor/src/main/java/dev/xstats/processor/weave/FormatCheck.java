package dev.xstats.processor.weave;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.xstats.processor.check.Tag;
import java.util.IllegalFormatConversionException;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.MissingFormatArgumentException;
import java.util.regex.Pattern;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Tries a constant format on sample values of its arguments' types. It warns, and does not fail the
 * build, since at run time such a call only traces a line that says what is wrong.
 */
final class FormatCheck {
  /** A width that would take long to try, or {@code %#s}, which only a Formattable suits. */
  private static final Pattern UNTRIABLE =
      Pattern.compile("%[^a-zA-Z%]{0,20}(\\d{6}|#[^a-zA-Z%]{0,20}[sS])");

  private static final int MOST_ARGUMENTS = 255;

  private final JavacServices javac;
  private final SourceFile source;

  FormatCheck(JavacServices javac, SourceFile source) {
    this.javac = javac;
    this.source = source;
  }

  void check(TreePath call) {
    List<TreePath> arguments =
        ((MethodInvocationTree) call.getLeaf())
            .getArguments().stream().map(argument -> new TreePath(call, argument)).toList();
    if (!(javac.trees().getElement(call) instanceof ExecutableElement method)
        || !method.isVarArgs()
        || arguments.size() < 2
        || !(constant(arguments.get(1)) instanceof String format)
        || UNTRIABLE.matcher(format).find()) {
      return;
    }
    List<TreePath> values = arguments.subList(2, arguments.size());
    boolean isArray = values.size() == 1 && isArrayOfArguments(values.get(0), method);
    IllegalFormatException problem =
        tryFormat(format, new Object[isArray ? MOST_ARGUMENTS : values.size()]);
    if (problem instanceof MissingFormatArgumentException missing) {
      warn(arguments.get(1), "The format has no argument for %s", missing.getFormatSpecifier());
    } else if (problem != null) {
      warn(
          arguments.get(1),
          "The format is not one of java.util.Formatter (%s: %s); write %%%% for a percent sign",
          problem.getClass().getSimpleName(),
          String.valueOf(problem.getMessage()));
    } else if (!isArray) {
      checkValues(format, values);
    }
  }

  /** Tries each value alone, with null for the others, which suits every conversion. */
  private void checkValues(String format, List<TreePath> values) {
    for (int i = 0; i < values.size(); i++) {
      TypeMirror type = javac.trees().getTypeMirror(values.get(i));
      @Nullable Object[] trial = new Object[values.size()];
      trial[i] = type == null ? null : SampleValues.of(type, javac);
      IllegalFormatException problem = tryFormat(format, trial);
      if (problem instanceof IllegalFormatConversionException wrong) {
        warn(
            values.get(i),
            "The format's '%s' conversion cannot show %s",
            wrong.getConversion(),
            String.valueOf(type));
      } else if (problem != null) {
        warn(values.get(i), "The format's flags do not suit %s", String.valueOf(type));
      }
    }
    int last = values.size() - 1;
    if (last >= 0 && tryFormat(format, new Object[last]) == null) {
      warn(values.get(last), "The format does not use this argument");
    }
  }

  private boolean isArrayOfArguments(TreePath value, ExecutableElement method) {
    TypeMirror type = javac.trees().getTypeMirror(value);
    return type == null || javac.types().isAssignable(type, method.getParameters().get(2).asType());
  }

  private static @Nullable IllegalFormatException tryFormat(
      String format, @Nullable Object[] values) {
    try {
      String unused = String.format(Locale.ROOT, format, values);
      return null;
    } catch (IllegalFormatException e) {
      return e;
    }
  }

  /** The value of an expression of literals, constants and string concatenation. */
  private @Nullable Object constant(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof LiteralTree literal) {
      return literal.getValue();
    }
    if (tree instanceof ParenthesizedTree parenthesized) {
      return constant(new TreePath(path, parenthesized.getExpression()));
    }
    if (tree instanceof BinaryTree sum && tree.getKind() == Tree.Kind.PLUS) {
      Object left = constant(new TreePath(path, sum.getLeftOperand()));
      Object right = constant(new TreePath(path, sum.getRightOperand()));
      boolean joinsText = left instanceof String || right instanceof String;
      return left != null && right != null && joinsText ? left.toString() + right : null;
    }
    return javac.trees().getElement(path) instanceof VariableElement variable
        ? variable.getConstantValue()
        : null;
  }

  private void warn(TreePath place, String message, Object... details) {
    source.warn(place, Tag.FORMAT.message(message, details));
  }
}
