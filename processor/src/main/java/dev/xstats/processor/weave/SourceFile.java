package dev.xstats.processor.weave;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Reports on the places of a source file, also after javac has taken its trees apart. */
public final class SourceFile {
  private static final String SUPPRESSION = "xstats";

  private final CompilationUnitTree unit;
  private final JavacServices javac;
  private final Map<Element, TreePath> classes = new HashMap<>();
  private final Map<Element, List<Member>> members = new HashMap<>();
  private final Map<Tree, Element> declared = new HashMap<>();

  private record Member(String name, long line, TreePath path) {}

  public SourceFile(CompilationUnitTree unit, JavacServices javac) {
    this.unit = unit;
    this.javac = javac;
  }

  CompilationUnitTree unit() {
    return unit;
  }

  /** Remembers where the declarations of a top-level class are. */
  void index(TreePath root) {
    new TreePathScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void visitClass(ClassTree type, @Nullable Void unused) {
        classes.put(declare(getCurrentPath()), getCurrentPath());
        return super.visitClass(type, null);
      }

      @Override
      public @Nullable Void visitMethod(MethodTree method, @Nullable Void unused) {
        addMember(getCurrentPath(), method.getName());
        return super.visitMethod(method, null);
      }

      @Override
      public @Nullable Void visitVariable(VariableTree variable, @Nullable Void unused) {
        if (getCurrentPath().getParentPath().getLeaf() instanceof ClassTree) {
          addMember(getCurrentPath(), variable.getName());
        }
        return super.visitVariable(variable, null);
      }
    }.scan(root, null);
  }

  private void addMember(TreePath path, Name name) {
    Element element = declare(path);
    long start = javac.trees().getSourcePositions().getStartPosition(unit, path.getLeaf());
    if (element != null && start >= 0) {
      long line = unit.getLineMap() == null ? 0 : unit.getLineMap().getLineNumber(start);
      members
          .computeIfAbsent(element.getEnclosingElement(), type -> new ArrayList<>())
          .add(new Member(name.toString(), line, path));
    }
  }

  private @Nullable Element declare(TreePath path) {
    return declared.computeIfAbsent(path.getLeaf(), leaf -> javac.trees().getElement(path));
  }

  /** The member of this name, or with this lambda, that holds a line; failing that, the class. */
  TreePath placeOf(TypeElement type, String member, int line) {
    String name = member.replaceFirst("^lambda\\$(.*)\\$\\d+$", "$1");
    return members.getOrDefault(type, List.of()).stream()
        .filter(found -> found.name().equals(name) && (line == 0 || found.line() <= line))
        .max(Comparator.comparingLong(Member::line))
        .map(Member::path)
        .orElseGet(() -> classes.getOrDefault(type, new TreePath(unit)));
  }

  public void error(TreePath place, String message) {
    print(Diagnostic.Kind.ERROR, place, message);
  }

  /** Warns, unless a declaration around the place has {@code SuppressWarnings("xstats")}. */
  public void warn(TreePath place, String message) {
    if (!isSuppressed(place)) {
      print(Diagnostic.Kind.WARNING, place, message);
    }
  }

  /**
   * Prints a note, which {@code -Werror} ignores, unless {@code SuppressWarnings("xstats")} covers
   * the place.
   */
  public void note(TreePath place, String message) {
    if (!isSuppressed(place)) {
      print(Diagnostic.Kind.NOTE, place, message);
    }
  }

  private void print(Diagnostic.Kind kind, TreePath place, String message) {
    javac.trees().printMessage(kind, message, place.getLeaf(), unit);
  }

  private boolean isSuppressed(TreePath place) {
    return Stream.iterate(place, Objects::nonNull, TreePath::getParentPath)
        .filter(path -> isDeclaration(path.getLeaf()))
        .flatMap(path -> Stream.ofNullable(declare(path)))
        .flatMap(
            element -> JavacServices.annotation(element, SuppressWarnings.class.getName()).stream())
        .anyMatch(
            annotation ->
                JavacServices.valuesOf(annotation).get("value") instanceof List<?> names
                    && names.stream()
                        .anyMatch(
                            name ->
                                name instanceof AnnotationValue given
                                    && SUPPRESSION.equals(given.getValue())));
  }

  private static boolean isDeclaration(Tree tree) {
    return tree instanceof ClassTree || tree instanceof MethodTree || tree instanceof VariableTree;
  }
}
