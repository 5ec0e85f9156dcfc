package dev.xstats.processor.weave;

import dev.xstats.processor.read.TableReader;
import dev.xstats.processor.read.UnresolvedValueException;
import dev.xstats.weaver.ClassLookup;
import dev.xstats.weaver.EntryPoint;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/**
 * Answers the weaver from javac's symbols, since the class file of another class may not have been
 * written yet. It knows only what one source file uses, so the order of files changes nothing.
 */
final class ElementLookup implements ClassLookup {
  private final JavacServices javac;
  private final EntryPointReader entryPoints;
  private final Map<String, TypeElement> tables = new HashMap<>();
  private final Set<String> blamingCalls = new HashSet<>();

  ElementLookup(JavacServices javac, EntryPointReader entryPoints) {
    this.javac = javac;
    this.entryPoints = entryPoints;
  }

  void learn(Usages usages) {
    usages.tables().forEach(this::learnTable);
    usages.rows().stream()
        .flatMap(row -> javac.classesAround(row).limit(1))
        .distinct()
        .forEach(this::learnTableOf);
    if (!usages.callerLineCalls().isEmpty() && javac.seesRuntime(usages.root())) {
      usages.callerLineCalls().forEach(this::learnCall);
    }
  }

  private void learnTable(TypeElement table) {
    tables.put(javac.internalName(table), table);
  }

  private void learnTableOf(TypeElement owner) {
    try {
      Elements elements = javac.elements();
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

  /**
   * Notes a call under each name that a class file may give it. That names the type that the call
   * goes through, which may only inherit the method.
   */
  private void learnCall(Usages.Call call) {
    Types types = javac.types();
    Element owner = Objects.requireNonNull(call.method().getEnclosingElement());
    String signature = "." + call.method().getSimpleName() + javac.descriptor(call.method());
    Stream.concat(call.through().stream(), Stream.of(owner.asType()))
        .map(types::erasure)
        .filter(type -> types.isSubtype(type, types.erasure(owner.asType())))
        .flatMap(type -> Stream.ofNullable(types.asElement(type)))
        .forEach(type -> blamingCalls.add(javac.internalName((TypeElement) type) + signature));
  }

  @Override
  public boolean blamesCaller(String owner, String name, String descriptor) {
    return !blamingCalls.isEmpty() && blamingCalls.contains(owner + "." + name + descriptor);
  }

  @Override
  public List<EntryPoint> entryPointsOf(String type) {
    TypeElement table = tables.get(type);
    return table == null ? List.of() : entryPoints.of(table);
  }
}
