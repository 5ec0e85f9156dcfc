package dev.xstats.processor.read;

import dev.xstats.processor.model.CategoryName;
import dev.xstats.processor.model.DocComment;
import dev.xstats.processor.model.Located;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.RowAnnotation;
import dev.xstats.processor.model.Site;
import dev.xstats.processor.model.TableDeclaration;
import dev.xstats.processor.model.TotalLine;
import dev.xstats.weaver.RowKind;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Reads a type's XStats annotations as they are, and leaves judging them to the checks. */
public final class TableReader {
  /** The package of the annotations that this class reads. */
  public static final String ANNOTATION_PACKAGE = AnnotationUse.PACKAGE;

  private final Elements elements;

  public TableReader(Elements elements) {
    this.elements = elements;
  }

  /** Reads a type that has an XStats annotation on itself, a member or a parameter. */
  public TableDeclaration read(TypeElement type) throws UnresolvedValueException {
    List<AnnotationUse> marks = AnnotationUse.find(type, "StatsTable");
    return new TableDeclaration(
        type,
        elements.getBinaryName(type).toString(),
        elements.getPackageOf(type).getQualifiedName().toString(),
        !marks.isEmpty(),
        !marks.isEmpty() && marks.get(0).get("instances", Boolean.class).value(),
        !marks.isEmpty() && marks.get(0).get("packagePrivate", Boolean.class).value(),
        marks.isEmpty()
            ? new Located<>("", Site.of(type))
            : marks.get(0).get("alwaysOn", String.class),
        className(type, marks),
        rows(type, !marks.isEmpty()),
        categories(type),
        totals(type));
  }

  private static Located<String> className(TypeElement type, List<AnnotationUse> marks)
      throws UnresolvedValueException {
    String derived = type.getSimpleName() + "Stats";
    if (marks.isEmpty()) {
      return new Located<>(derived, Site.of(type));
    }
    Located<String> given = marks.get(0).get("className", String.class);
    return given.value().isEmpty() ? new Located<>(derived, given.site()) : given;
  }

  private List<Row> rows(TypeElement type, boolean isMarked) throws UnresolvedValueException {
    List<Row> rows = new ArrayList<>();
    for (VariableElement field : ElementFilter.fieldsIn(type.getEnclosedElements())) {
      List<RowAnnotation> annotations = RowAnnotations.on(field);
      if (field.getKind() == ElementKind.ENUM_CONSTANT || !annotations.isEmpty()) {
        String name = field.getSimpleName().toString();
        rows.add(
            new Row(field, name, annotations, docComment(field), elements.isDeprecated(field), ""));
      }
    }
    List<Row> onMembers = MemberRowReader.read(type, rows, this::docComment);
    if (!isMarked && !onMembers.isEmpty()) {
      // An ordinary enum with rows on its methods.
      rows.removeIf(row -> row.annotations().isEmpty());
    }
    rows.addAll(onMembers);
    return List.copyOf(rows);
  }

  private DocComment docComment(Element element) {
    String text = elements.getDocComment(element);
    return text == null
        ? new DocComment("", false)
        : new DocComment(text, hasMarkdownComment(element));
  }

  private boolean hasMarkdownComment(Element element) {
    try {
      Object kind =
          Elements.class.getMethod("getDocCommentKind", Element.class).invoke(elements, element);
      return String.valueOf(kind).equals("END_OF_LINE");
    } catch (ReflectiveOperationException e) {
      return false; // The method came with Markdown comments, in JDK 23.
    }
  }

  private static List<CategoryName> categories(TypeElement type) throws UnresolvedValueException {
    List<CategoryName> categories = new ArrayList<>();
    for (AnnotationUse use : AnnotationUse.find(type, "StatCategory")) {
      categories.add(
          new CategoryName(
              use.get("letter", Character.class), use.get("name", String.class), use.site()));
    }
    return List.copyOf(categories);
  }

  private static List<TotalLine> totals(TypeElement type) throws UnresolvedValueException {
    List<TotalLine> totals = new ArrayList<>();
    for (AnnotationUse use : AnnotationUse.find(type, "Total")) {
      totals.add(
          new TotalLine(
              use.get("category", Character.class),
              kindOf(use),
              use.get("label", String.class),
              use.get("rate", String.class),
              use.site()));
    }
    return List.copyOf(totals);
  }

  private static RowKind kindOf(AnnotationUse total) throws UnresolvedValueException {
    Located<VariableElement> constant = total.get("kind", VariableElement.class);
    for (RowKind kind : RowKind.values()) {
      if (constant.value().getSimpleName().contentEquals(kind.name())) {
        return kind;
      }
    }
    throw new UnresolvedValueException(constant.site());
  }
}
