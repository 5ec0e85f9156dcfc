package dev.xstats.processor.read;

import dev.xstats.processor.model.GeneratedCode;
import dev.xstats.processor.model.TableContext;
import dev.xstats.processor.model.TableDeclaration;
import java.util.stream.Stream;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Looks up the types that a table's generated class needs or could collide with. */
public final class TableContextReader {
  private final Elements elements;

  public TableContextReader(Elements elements) {
    this.elements = elements;
  }

  /** Reads a table's context as the table's own module sees them. */
  public TableContext read(TableDeclaration table) {
    ModuleElement module = elements.getModuleOf(table.type());
    String prefix = table.packageName().isEmpty() ? "" : table.packageName() + ".";
    TypeElement existing = find(module, table.generatedName());
    return new TableContext(
        module == null ? "" : module.getQualifiedName().toString(),
        seesRuntime(module),
        GeneratedCode.JAVA_LANG_TYPES.stream()
            .anyMatch(name -> find(module, prefix + name) != null),
        existing != null && !wasGenerated(existing),
        Stream.ofNullable(existing)
            .flatMap(TableContextReader::originOf)
            .filter(origin -> asksFor(find(module, origin), table.generatedName()))
            .findFirst()
            .orElse(table.name()));
  }

  private static Stream<String> originOf(TypeElement generated) {
    return generated.getAnnotationMirrors().stream()
        .filter(mirror -> mirror.getAnnotationType().toString().equals(GeneratedCode.MARK))
        .flatMap(mirror -> mirror.getElementValues().values().stream())
        .map(value -> String.valueOf(value.getValue()));
  }

  private boolean asksFor(@Nullable TypeElement type, String generatedName) {
    try {
      TableDeclaration table = type == null ? null : new TableReader(elements).read(type);
      return table != null && table.isTable() && table.generatedName().equals(generatedName);
    } catch (UnresolvedValueException e) {
      return false;
    }
  }

  /** Whether code in the module can use a runtime that is new enough. */
  public boolean seesRuntime(@Nullable ModuleElement module) {
    return find(module, GeneratedCode.NEWEST_TYPE) != null;
  }

  private @Nullable TypeElement find(@Nullable ModuleElement module, String name) {
    return module == null ? elements.getTypeElement(name) : elements.getTypeElement(module, name);
  }

  /** Whether XStats generated a class. Its mark or its fields tell, also in a class file. */
  private static boolean wasGenerated(TypeElement type) {
    return originOf(type).findAny().isPresent()
        || ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
            .anyMatch(
                field ->
                    field.getSimpleName().contentEquals(GeneratedCode.PLACEHOLDER_FIELD)
                        || holdsTable(field));
  }

  private static boolean holdsTable(VariableElement field) {
    return field.asType() instanceof DeclaredType declared
        && declared.asElement() instanceof TypeElement type
        && type.getQualifiedName().contentEquals(GeneratedCode.TABLE_TYPE);
  }
}
