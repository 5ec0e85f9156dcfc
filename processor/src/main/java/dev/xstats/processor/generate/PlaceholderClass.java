package dev.xstats.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.xstats.processor.model.GeneratedCode;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.TableContext;
import dev.xstats.processor.model.TableDeclaration;
import dev.xstats.weaver.RowKind;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.Modifier;

/**
 * Generates a stand-in for a table with mistakes. It has every name that the user's code may
 * import, so that javac reports the mistakes and not a missing symbol for each use of the table.
 * The build fails, so it never runs.
 */
public final class PlaceholderClass {
  private PlaceholderClass() {}

  /** The text of the class's source file. */
  public static String source(TableDeclaration table, TableContext context) {
    Set<String> fields = new TreeSet<>(Set.of(GeneratedCode.PLACEHOLDER_FIELD));
    Set<String> methods =
        new TreeSet<>(Set.of("dump", "enable", "instance", "isActive", "newInstance", "trace"));
    for (Row row : table.rows()) {
      if (!Row.isName(row.name())) {
        continue;
      }
      fields.add(row.name());
      // The kind may be the mistake.
      for (RowKind kind : RowKind.values()) {
        methods.addAll(row.methodNames(kind));
      }
    }
    TypeSpec.Builder type =
        TypeSpec.classBuilder(table.className().value())
            .addJavadoc("Stands in until the errors in {@code $L} are fixed.\n", table.name());
    TypeName rowType = context.seesRuntime() ? LinkTypes.STAT_ROW : ClassName.OBJECT;
    for (String field : fields) {
      type.addField(rowType, field, Modifier.PUBLIC, Modifier.STATIC);
    }
    for (String method : methods) {
      type.addMethod(
          MethodSpec.methodBuilder(method)
              .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.NATIVE)
              .returns(long.class)
              .addParameter(Object[].class, "any")
              .varargs()
              .build());
    }
    if (table.hasInstances()) {
      type.addType(
          TypeSpec.classBuilder(GeneratedCode.INSTANCE_CLASS)
              .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
              .build());
    }
    return SourceText.of(type, List.of(), table, context);
  }
}
