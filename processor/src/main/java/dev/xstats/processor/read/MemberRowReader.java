package dev.xstats.processor.read;

import dev.xstats.processor.model.DocComment;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.RowAnnotation;
import dev.xstats.weaver.MemberKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** Reads the rows on a type's methods, constructors and parameters. */
final class MemberRowReader {
  private static final Pattern WORD_START =
      Pattern.compile("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");

  private final MemberKeys keys = new MemberKeys();
  private final List<Row> rows = new ArrayList<>();

  private final Function<Element, DocComment> docs;

  private MemberRowReader(Function<Element, DocComment> docs) {
    this.docs = docs;
  }

  static List<Row> read(TypeElement type, List<Row> onFields, Function<Element, DocComment> docs)
      throws UnresolvedValueException {
    // An annotation on a record's component is copied to three places, and is one mistake.
    Set<String> components =
        type.getKind() == ElementKind.RECORD
            ? onFields.stream().map(Row::name).collect(Collectors.toSet())
            : Set.of();
    MemberRowReader reader = new MemberRowReader(docs);
    for (Element member : type.getEnclosedElements()) {
      if (member instanceof ExecutableElement method
          && !components.contains(method.getSimpleName().toString())) {
        reader.read(method, components);
      }
    }
    return reader.rows;
  }

  private void read(ExecutableElement method, Set<String> components)
      throws UnresolvedValueException {
    String name = method.getKind() == ElementKind.CONSTRUCTOR ? "NEW" : rowName(method);
    add(method, name, method, MemberKeys.ON_METHOD);
    for (int i = 0; i < method.getParameters().size(); i++) {
      Element parameter = method.getParameters().get(i);
      if (!components.contains(parameter.getSimpleName().toString())) {
        add(parameter, name + "_" + rowName(parameter), method, i);
      }
    }
  }

  private void add(Element annotated, String defaultName, ExecutableElement method, int parameter)
      throws UnresolvedValueException {
    for (RowAnnotation annotation : RowAnnotations.on(annotated)) {
      String given = annotation.name().value();
      rows.add(
          new Row(
              annotated,
              given.isEmpty() ? defaultName : given,
              List.of(annotation),
              docs.apply(annotated),
              false,
              keys.next(annotation.kind(), given, method.getSimpleName().toString(), parameter)));
    }
  }

  private static String rowName(Element element) {
    return WORD_START.matcher(element.getSimpleName()).replaceAll("_").toUpperCase(Locale.ROOT);
  }
}
