package dev.xstats.processor.weave;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import dev.xstats.processor.model.GeneratedCode;
import dev.xstats.processor.read.Regions;
import dev.xstats.processor.read.RowAnnotations;
import dev.xstats.processor.read.TableReader;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * A top-level class's calls of probes, and its annotations that need weaving. Every class is
 * scanned, so this must be quick.
 */
public final class Usages {
  private static final String TRACE = "dev.xstats.Trace";
  private static final String PROFILE = "dev.xstats.Profile";
  private static final String CALLER_LINE = TableReader.ANNOTATION_PACKAGE + ".CallerLine";
  private static final Set<String> MESSAGE_METHODS =
      Set.of("printf", "message", "statsPrintf", "trace");

  private final JavacServices javac;
  private final TreePath root;
  private final Set<TypeElement> tables = new LinkedHashSet<>();
  private final List<TreePath> messages = new ArrayList<>();
  private final List<Call> callerLineCalls = new ArrayList<>();
  private final List<TreePath> rows = new ArrayList<>();
  private final List<TreePath> regions = new ArrayList<>();
  private @Nullable TreePath first;

  /** A call of a method, with the types that it may go through. */
  record Call(ExecutableElement method, List<TypeMirror> through) {}

  private Usages(JavacServices javac, TreePath root) {
    this.javac = javac;
    this.root = root;
  }

  /** The uses in the class that has just been typed; empty if XStats generated it. */
  public static Optional<Usages> in(TaskEvent analyzed, JavacServices javac) {
    TypeElement type = analyzed.getTypeElement();
    Tree tree = type == null ? null : javac.trees().getTree(type);
    if (type == null || tree == null || isGenerated(type)) {
      return Optional.empty();
    }
    Usages usages =
        new Usages(javac, new TreePath(new TreePath(analyzed.getCompilationUnit()), tree));
    usages.new Scanner().scan(usages.root, null);
    return Optional.of(usages);
  }

  /** Whether the class has a usage of any kind. */
  public boolean isAny() {
    return first != null;
  }

  static boolean isGenerated(Element type) {
    return JavacServices.annotation(type, GeneratedCode.MARK).isPresent();
  }

  TreePath root() {
    return root;
  }

  /** The first usage in the class, of any kind. */
  public TreePath first() {
    return Objects.requireNonNull(first);
  }

  /** The generated classes whose methods the class calls. */
  Set<TypeElement> tables() {
    return tables;
  }

  /** The calls that trace or print a message. */
  List<TreePath> messages() {
    return messages;
  }

  List<Call> callerLineCalls() {
    return callerLineCalls;
  }

  /** The methods and variables that declare rows. */
  List<TreePath> rows() {
    return rows;
  }

  /** The classes and methods that are to be profiled. */
  List<TreePath> regions() {
    return regions;
  }

  private final class Scanner extends TreePathScanner<@Nullable Void, @Nullable Void> {
    private final Set<Name> facades =
        Set.of(javac.elements().getName(TRACE), javac.elements().getName(PROFILE));

    @Override
    public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
      if (javac.trees().getElement(getCurrentPath()) instanceof ExecutableElement method) {
        if (noteIfProbe(method) && MESSAGE_METHODS.contains(method.getSimpleName().toString())) {
          messages.add(getCurrentPath());
        } else if (noteIfBlaming(method)) {
          callerLineCalls.add(new Call(method, typesCalledThrough(call)));
        }
      }
      return super.visitMethodInvocation(call, null);
    }

    private List<TypeMirror> typesCalledThrough(MethodInvocationTree call) {
      if (call.getMethodSelect() instanceof MemberSelectTree select) {
        return typeOf(new TreePath(getCurrentPath(), select), select.getExpression());
      }
      return javac.classesAround(getCurrentPath()).map(Element::asType).toList();
    }

    private List<TypeMirror> typeOf(TreePath parent, Tree tree) {
      return Stream.ofNullable(javac.trees().getTypeMirror(new TreePath(parent, tree))).toList();
    }

    /** Closing a resource is a call too. */
    @Override
    public @Nullable Void visitTry(TryTree statement, @Nullable Void unused) {
      for (Tree resource : statement.getResources()) {
        for (TypeMirror type : typeOf(getCurrentPath(), resource)) {
          if (javac.types().asElement(javac.types().erasure(type)) instanceof TypeElement closed) {
            ElementFilter.methodsIn(javac.elements().getAllMembers(closed)).stream()
                .filter(method -> method.getSimpleName().contentEquals("close"))
                .filter(method -> method.getParameters().isEmpty() && noteIfBlaming(method))
                .forEach(close -> callerLineCalls.add(new Call(close, List.of(type))));
          }
        }
      }
      return super.visitTry(statement, null);
    }

    /** javac turns some references into lambdas, and so into calls. */
    @Override
    public @Nullable Void visitMemberReference(MemberReferenceTree tree, @Nullable Void unused) {
      if (javac.trees().getElement(getCurrentPath()) instanceof ExecutableElement method) {
        noteIfProbe(method);
      }
      return super.visitMemberReference(tree, null);
    }

    private boolean noteIfProbe(ExecutableElement method) {
      if (!(method.getEnclosingElement() instanceof TypeElement owner)) {
        return false;
      }
      Element outer = owner.getNestingKind().isNested() ? owner.getEnclosingElement() : owner;
      if (outer instanceof TypeElement table && isGenerated(table)) {
        tables.add(table);
      } else if (!facades.contains(owner.getQualifiedName())) {
        return false;
      }
      found();
      return true;
    }

    private boolean noteIfBlaming(ExecutableElement method) {
      boolean blames = JavacServices.annotation(method, CALLER_LINE).isPresent();
      if (blames) {
        found();
      }
      return blames;
    }

    @Override
    public @Nullable Void visitClass(ClassTree type, @Nullable Void unused) {
      lookAtAnnotations(type.getModifiers());
      return super.visitClass(type, null);
    }

    @Override
    public @Nullable Void visitMethod(MethodTree method, @Nullable Void unused) {
      lookAtAnnotations(method.getModifiers());
      return super.visitMethod(method, null);
    }

    @Override
    public @Nullable Void visitVariable(VariableTree variable, @Nullable Void unused) {
      lookAtAnnotations(variable.getModifiers());
      return super.visitVariable(variable, null);
    }

    private void lookAtAnnotations(ModifiersTree modifiers) {
      Element element =
          modifiers.getAnnotations().isEmpty() ? null : javac.trees().getElement(getCurrentPath());
      if (element == null) {
        return;
      }
      if (RowAnnotations.anyOn(element)
          && (element.getKind() != ElementKind.ENUM_CONSTANT || LocalRowCheck.isLocal(element))) {
        found();
        rows.add(getCurrentPath());
      }
      if (Regions.isMarked(element)) {
        found();
        regions.add(getCurrentPath());
      }
    }

    private void found() {
      if (first == null) {
        first = getCurrentPath();
      }
    }
  }
}
