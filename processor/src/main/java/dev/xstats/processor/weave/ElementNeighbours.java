package dev.xstats.processor.weave;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.TreePath;
import dev.xstats.processor.model.GeneratedCode;
import dev.xstats.processor.read.SurroundingsReader;
import dev.xstats.processor.read.TableReader;
import dev.xstats.processor.read.UnresolvedValueException;
import dev.xstats.weaver.Linkage;
import dev.xstats.weaver.Neighbours;
import dev.xstats.weaver.Twin;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/**
 * Answers the weaver from javac's symbols, since the class file of a neighbour may not have been
 * written yet.
 */
final class ElementNeighbours implements Neighbours {
  private static final String PROBE = GeneratedCode.LINK_PACKAGE + ".Probe";

  private final Tools tools;
  private final Map<String, TypeElement> tables = new HashMap<>();
  private final Set<String> blamingCalls = new HashSet<>();
  private final Map<ModuleElement, Boolean> seeRuntime = new HashMap<>();

  ElementNeighbours(Tools tools) {
    this.tools = tools;
  }

  void learn(Uses uses) {
    uses.tables().forEach(this::learnTable);
    uses.rows().stream().map(this::enclosingClass).distinct().forEach(this::learnTableOf);
    uses.callerLineCalls().forEach(this::learnCall);
  }

  private void learnTable(TypeElement table) {
    tables.put(tools.internalName(table), table);
  }

  private TypeElement enclosingClass(TreePath path) {
    return enclosingClasses(path).findFirst().orElseThrow();
  }

  private Stream<TypeElement> enclosingClasses(TreePath path) {
    return Stream.iterate(path, Objects::nonNull, TreePath::getParentPath)
        .filter(outer -> outer.getLeaf() instanceof ClassTree)
        .map(tools.trees()::getElement)
        .filter(TypeElement.class::isInstance)
        .map(TypeElement.class::cast);
  }

  private void learnTableOf(TypeElement owner) {
    try {
      Elements elements = tools.elements();
      String name = new TableReader(elements).read(owner).generatedName();
      ModuleElement module = elements.getModuleOf(owner);
      TypeElement table =
          module == null ? elements.getTypeElement(name) : elements.getTypeElement(module, name);
      if (table != null) {
        learnTable(table);
      }
    } catch (UnresolvedValueException e) {
      // javac reports the unknown value, and writes no class.
    }
  }

  /** A class file names the type that the call goes through, which may only inherit the method. */
  private void learnCall(TreePath path) {
    ModuleElement module = tools.elements().getModuleOf(enclosingClass(path));
    if (!seeRuntime.computeIfAbsent(
        module, new SurroundingsReader(tools.elements())::seesRuntime)) {
      return;
    }
    ExecutableElement method = (ExecutableElement) tools.trees().getElement(path);
    Stream<Element> through;
    if (((MethodInvocationTree) path.getLeaf()).getMethodSelect()
        instanceof MemberSelectTree select) {
      TreePath receiver = new TreePath(new TreePath(path, select), select.getExpression());
      through =
          Stream.ofNullable(tools.trees().getTypeMirror(receiver))
              .map(type -> tools.types().asElement(tools.types().erasure(type)));
    } else {
      through = enclosingClasses(path).map(Element.class::cast);
    }
    Element owner = Objects.requireNonNull(method.getEnclosingElement());
    TypeMirror declaring = tools.types().erasure(owner.asType());
    String signature = "." + method.getSimpleName() + tools.descriptor(method);
    Stream.concat(through, Stream.of(owner))
        .filter(TypeElement.class::isInstance)
        .map(TypeElement.class::cast)
        .filter(type -> tools.types().isSubtype(tools.types().erasure(type.asType()), declaring))
        .forEach(type -> blamingCalls.add(tools.internalName(type) + signature));
  }

  @Override
  public boolean blamesCaller(String owner, String name, String descriptor) {
    return !blamingCalls.isEmpty() && blamingCalls.contains(owner + "." + name + descriptor);
  }

  @Override
  public List<Twin> twinsOf(String type) {
    return Stream.ofNullable(tables.get(type))
        .flatMap(table -> ElementFilter.typesIn(table.getEnclosedElements()).stream())
        .filter(nested -> nested.getSimpleName().contentEquals(Linkage.LINK_CLASS))
        .flatMap(link -> ElementFilter.methodsIn(link.getEnclosedElements()).stream())
        .flatMap(
            method -> Tools.annotation(method, PROBE).map(probe -> twin(method, probe)).stream())
        .toList();
  }

  private Twin twin(ExecutableElement method, AnnotationMirror probe) {
    return Twin.of(
        method.getSimpleName().toString(), tools.descriptor(method), Tools.valuesOf(probe));
  }
}
