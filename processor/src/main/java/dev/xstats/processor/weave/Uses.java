package dev.xstats.processor.weave;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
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
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * What one top-level class does that weaving bears on. Every class is scanned, so this is quick.
 */
public final class Uses {
  private static final String TRACE = "dev.xstats.Trace";
  private static final String PROFILE = "dev.xstats.Profile";
  private static final String WEAVABLE = GeneratedCode.LINK_PACKAGE + ".Weavable";
  private static final String CALLER_LINE = TableReader.ANNOTATION_PACKAGE + ".CallerLine";
  private static final Set<String> MESSAGE_METHODS =
      Set.of("printf", "message", "statsPrintf", "trace");

  private final Tools tools;
  private final TreePath root;
  private final Set<TypeElement> tables = new LinkedHashSet<>();
  private final List<TreePath> messages = new ArrayList<>();
  private final List<TreePath> callerLineCalls = new ArrayList<>();
  private final List<TreePath> rows = new ArrayList<>();
  private final List<TreePath> regions = new ArrayList<>();
  private @Nullable TreePath first;

  private Uses(Tools tools, TreePath root) {
    this.tools = tools;
    this.root = root;
  }

  /** The uses in the class that has just been typed; empty if there are none. */
  public static Optional<Uses> in(TaskEvent analyzed, Tools tools) {
    TypeElement type = analyzed.getTypeElement();
    Tree tree = type == null ? null : tools.trees().getTree(type);
    if (type == null || tree == null || isGenerated(type)) {
      return Optional.empty();
    }
    Uses uses = new Uses(tools, new TreePath(new TreePath(analyzed.getCompilationUnit()), tree));
    uses.new Scanner().scan(uses.root, null);
    return uses.first == null ? Optional.empty() : Optional.of(uses);
  }

  static boolean isGenerated(Element type) {
    return Tools.annotation(type, WEAVABLE).isPresent();
  }

  TreePath root() {
    return root;
  }

  /** The first of them all. */
  public TreePath first() {
    return Objects.requireNonNull(first);
  }

  /** The generated classes whose methods it calls. */
  Set<TypeElement> tables() {
    return tables;
  }

  /** The calls that trace or print a message. */
  List<TreePath> messages() {
    return messages;
  }

  List<TreePath> callerLineCalls() {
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
        Set.of(tools.elements().getName(TRACE), tools.elements().getName(PROFILE));

    @Override
    public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
      if (tools.trees().getElement(getCurrentPath()) instanceof ExecutableElement method
          && method.getEnclosingElement() instanceof TypeElement owner) {
        look(method, owner);
      }
      return super.visitMethodInvocation(call, null);
    }

    private void look(ExecutableElement method, TypeElement owner) {
      Element table = owner.getNestingKind().isNested() ? owner.getEnclosingElement() : owner;
      boolean isProbe = table instanceof TypeElement && isGenerated(table);
      if (isProbe) {
        tables.add((TypeElement) table);
      }
      if (isProbe || facades.contains(owner.getQualifiedName())) {
        found();
        if (MESSAGE_METHODS.contains(method.getSimpleName().toString())) {
          messages.add(getCurrentPath());
        }
      } else if (Tools.annotation(method, CALLER_LINE).isPresent()) {
        found();
        callerLineCalls.add(getCurrentPath());
      }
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
          modifiers.getAnnotations().isEmpty() ? null : tools.trees().getElement(getCurrentPath());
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
