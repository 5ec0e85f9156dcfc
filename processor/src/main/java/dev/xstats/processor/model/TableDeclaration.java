package dev.xstats.processor.model;

import dev.xstats.config.Mask;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/**
 * A type that carries XStats annotations, mistakes and all.
 *
 * @param type the annotated type
 * @param binaryName the name by which the JVM knows it
 * @param packageName its package, empty for the unnamed one
 * @param isMarked whether it carries {@code StatsTable}
 * @param hasInstances whether that asks for instances
 * @param isPackagePrivate whether it asks for a generated class that is not public
 * @param alwaysOn the mask that it asks to keep on
 * @param className the simple name of the class to generate, given or derived
 * @param rows its rows in order, those on members last
 * @param categories the names of its letters
 * @param totals its total lines
 */
public record TableDeclaration(
    TypeElement type,
    String binaryName,
    String packageName,
    boolean isMarked,
    boolean hasInstances,
    boolean isPackagePrivate,
    Located<String> alwaysOn,
    Located<String> className,
    List<Row> rows,
    List<CategoryName> categories,
    List<TotalLine> totals) {

  /** The canonical name of the type, by which masks and reports know the table. */
  public String name() {
    return type.getQualifiedName().toString();
  }

  /** The canonical name of the class to generate. */
  public String generatedName() {
    return packageName.isEmpty() ? className.value() : packageName + "." + className.value();
  }

  /** The rows on methods, constructors and parameters. */
  public List<Row> memberRows() {
    return rows.stream().filter(Row::isOnMember).toList();
  }

  /** Whether a class is to be generated for the type. */
  public boolean isTable() {
    return isMarked || !memberRows().isEmpty();
  }

  /** Whether the type is an enum. */
  public boolean isEnum() {
    return type.getKind() == ElementKind.ENUM;
  }

  /** The names of its categories, by letter. */
  public Map<Character, String> categoryNames() {
    Map<Character, String> names = new HashMap<>();
    categories.forEach(each -> names.put(each.letter().value(), each.name().value()));
    return names;
  }

  /** The letters that a mask gives this table. */
  public int lettersOf(Mask mask) {
    return mask.lettersFor(name(), categoryNames());
  }

  /**
   * Whether the generated class is public, as it is by default if every package can see the type.
   */
  public boolean isPublic() {
    for (Element scope = type; scope instanceof TypeElement; scope = scope.getEnclosingElement()) {
      if (!scope.getModifiers().contains(Modifier.PUBLIC)) {
        return false;
      }
    }
    return !isPackagePrivate;
  }
}
