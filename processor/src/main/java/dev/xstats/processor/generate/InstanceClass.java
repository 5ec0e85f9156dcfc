package dev.xstats.processor.generate;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.TableDeclaration;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Generates the nested class of a table's instances, and the methods that open one. */
final class InstanceClass {
  private static final TypeName TAGS =
      ParameterizedTypeName.get(Map.class, String.class, String.class);

  private final TableDeclaration table;
  private final Names names;
  private final CompiledIn compiledIn;
  private final String name;
  private final String tags;

  /** If no row is compiled in, an instance is an empty object. */
  private final boolean isLive;

  InstanceClass(TableDeclaration table, Names names, CompiledIn compiledIn) {
    this.table = table;
    this.names = names;
    this.compiledIn = compiledIn;
    this.name = names.free("name");
    this.tags = names.free("tags");
    this.isLive = table.rows().stream().anyMatch(compiledIn::isLive);
  }

  /** The methods of the outer class that open an instance. */
  List<MethodSpec> openers() {
    return List.of(opener(false), opener(true));
  }

  private MethodSpec opener(boolean withTags) {
    return parameters(
            MethodSpec.methodBuilder("instance")
                .addJavadoc(
                    "Opens an instance, or joins an open one that has the same $L.\n\n",
                    withTags ? "name and tags" : "name and no tags"),
            withTags)
        .addJavadoc("@return the instance, to be closed when its work is done\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(names.instanceClass())
        .addStatement(
            "return new $T($L, $L)", names.instanceClass(), name, withTags ? tags : "null")
        .build();
  }

  private MethodSpec.Builder parameters(MethodSpec.Builder method, boolean withTags) {
    method.addJavadoc("@param $L its name in reports\n", name).addParameter(String.class, name);
    return withTags
        ? method
            .addJavadoc("@param $L its tags in reports, as names and values\n", tags)
            .addParameter(TAGS, tags)
        : method;
  }

  TypeSpec generate() {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(names.instanceClass())
            .addJavadoc("A named share of the table's rows. Any thread may use it.\n")
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
            .addSuperinterface(AutoCloseable.class);
    MethodSpec.Builder constructor =
        parameters(MethodSpec.constructorBuilder().addJavadoc("Opens an instance.\n\n"), true)
            .addModifiers(Modifier.PRIVATE);
    if (isLive) {
      type.addField(
          field(LinkTypes.TARGET, names.instanceTarget(), "What this instance records into."));
      constructor.addStatement(
          "$L = $L.instance($L, $L)", names.instanceTarget(), names.table(), name, tags);
    }
    if (table.rows().stream().anyMatch(compiledIn::stores)) {
      TypeName cells = ArrayTypeName.of(names.cellClass());
      type.addField(field(cells, names.instanceSlots(), "The cells, found by thread id."));
      constructor.addStatement(
          "$L = $L.slots($T.type())",
          names.instanceSlots(),
          names.instanceTarget(),
          names.cellClass());
    }
    type.addMethod(constructor.build());
    ProbeMethods probes =
        new ProbeMethods(compiledIn, new ProbeShape(names, MethodRole.PROBE, true));
    for (Row row : table.rows()) {
      type.addMethods(probes.of(row));
      probes.observe(row).ifPresent(type::addMethod);
    }
    return type.addMethod(read())
        .addMethod(close())
        .addMethods(new ProbeBodies(names, compiledIn, true).of(table.rows()))
        .build();
  }

  private static FieldSpec field(TypeName type, String name, String javadoc) {
    return FieldSpec.builder(type, name, Modifier.PRIVATE, Modifier.FINAL)
        .addJavadoc("$L\n", javadoc)
        .build();
  }

  private MethodSpec read() {
    String row = names.free("row");
    MethodSpec.Builder method =
        MethodSpec.methodBuilder("read")
            .addJavadoc("Reads this instance's share of a row.\n\n")
            .addJavadoc("@param $L a row of this table\n", row)
            .addJavadoc("@return its figures since the last reset, or up to its closing\n")
            .addModifiers(Modifier.PUBLIC)
            .returns(LinkTypes.STAT_VALUE)
            .addParameter(LinkTypes.STAT_ROW, row);
    return isLive
        ? method.addStatement("return $L.read($L)", names.instanceTarget(), row).build()
        : method.addStatement("return $L.read()", row).build();
  }

  private MethodSpec close() {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder("close")
            .addJavadoc(
                "Takes this instance out of reports. Its events, and any later ones, stay in the table.\n")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC);
    if (isLive) {
      method.addStatement("$L.close()", names.instanceTarget());
    }
    return method.build();
  }
}
