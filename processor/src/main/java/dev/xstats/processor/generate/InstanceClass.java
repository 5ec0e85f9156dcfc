package dev.xstats.processor.generate;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.TableDeclaration;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/**
 * Generates the nested class of a table's instances, and the methods that open one. An instance has
 * no storage if no row is compiled in, or if the runtime is missing or too old.
 */
final class InstanceClass {
  private static final TypeName TAGS =
      ParameterizedTypeName.get(Map.class, String.class, String.class);
  private static final TypeName ANY = WildcardTypeName.subtypeOf(Object.class);

  private final TableDeclaration table;
  private final Names names;
  private final CompiledIn compiledIn;
  private final String name;
  private final String tags;
  private final String target;

  /** The field that is null in an instance with no storage. */
  private final String storage;

  InstanceClass(TableDeclaration table, Names names, CompiledIn compiledIn) {
    this.table = table;
    this.names = names;
    this.compiledIn = compiledIn;
    this.name = names.free("name");
    this.tags = names.free("tags");
    this.target = names.instanceTarget();
    this.storage = names.isOptional() ? names.state() : target;
  }

  /** The methods of the outer class that open an instance. */
  List<MethodSpec> openers() {
    MethodSpec.Builder unnamed =
        MethodSpec.methodBuilder("newInstance")
            .addJavadoc("Makes an instance with no name, which no report lists.\n\n")
            .addJavadoc("@return the instance, which need not be closed\n");
    return List.of(named(false), named(true), opener(unnamed, "newInstance()"));
  }

  private MethodSpec named(boolean withTags) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder("instance")
            .addJavadoc(
                "Opens an instance, or joins an open one that has the same $L.\n\n",
                withTags ? "name and tags" : "name and no tags")
            .addJavadoc("@param $L its name in reports\n", name)
            .addParameter(String.class, name);
    if (withTags) {
      method
          .addJavadoc("@param $L its tags in reports, as names and values\n", tags)
          .addParameter(TAGS, tags);
    }
    method.addJavadoc("@return the instance, to be closed when its work is done\n");
    return opener(method, "instance(" + name + ", " + (withTags ? tags : "null") + ")");
  }

  private MethodSpec opener(MethodSpec.Builder method, String callOfTable) {
    CodeBlock made = CodeBlock.of("$L.$L", names.inTable(names.table()), callOfTable);
    if (names.isOptional()) {
      made = CodeBlock.of("new $T($L)", names.stateClass(), made);
    }
    boolean isLive = table.rows().stream().anyMatch(compiledIn::isLive);
    return method
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(names.instanceClass())
        .addStatement(
            "return new $T($L)",
            names.instanceClass(),
            isLive ? CodeBlock.of("isActive() ? $L : null", made) : "null")
        .build();
  }

  TypeSpec generate() {
    TypeSpec.Builder type =
        LinkTypes.generatedClass(
                names.instanceClass(), Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
            .addJavadoc("A share of the table's rows. Any thread may use it.\n")
            .addSuperinterface(AutoCloseable.class);
    if (names.isOptional()) {
      // Transient, so that a serialiser does not look into it.
      type.addField(
              field(names.stateClass(), storage, "Null where nothing is recorded.")
                  .addModifiers(Modifier.TRANSIENT)
                  .build())
          .addMethod(constructor(names.stateClass(), storage).build());
    } else {
      addState(type);
    }
    ProbeMethods probes =
        new ProbeMethods(compiledIn, new ProbeShape(names, MethodRole.PROBE, true));
    for (Row row : table.rows()) {
      type.addMethods(probes.of(row));
      probes.observe(row).ifPresent(type::addMethod);
    }
    return type.addMethod(reader("read", "its figures since the last reset, or up to its closing"))
        .addMethod(reader("readLifetime", "its figures since the start, whatever has been reset"))
        .addMethod(lifetimeCount())
        .addMethod(close())
        .build();
  }

  /** The class that has an instance's storage under an optional runtime. */
  TypeSpec stateClass() {
    return addState(
            LinkTypes.generatedClass(names.stateClass(), Modifier.STATIC, Modifier.FINAL)
                .addJavadoc("The part of an instance that needs the runtime.\n"))
        .build();
  }

  private TypeSpec.Builder addState(TypeSpec.Builder type) {
    MethodSpec.Builder constructor = constructor(LinkTypes.TARGET, target);
    type.addField(field(LinkTypes.TARGET, target, "What this instance records into.").build());
    if (table.rows().stream().anyMatch(compiledIn::stores)) {
      TypeName cells = ArrayTypeName.of(names.cellClass());
      type.addField(
          field(cells, names.instanceSlots(), "The cells by thread id; null if it has no name.")
              .build());
      type.addField(
          FieldSpec.builder(names.cellClass(), names.instanceSoleCell(), Modifier.PRIVATE)
              .addJavadoc("If it has no name and one cell, that cell; else null.\n")
              .build());
      type.addField(
          FieldSpec.builder(Object[].class, names.instanceCells(), Modifier.PRIVATE)
              .addJavadoc("If it has no name, its cells as last seen.\n")
              .build());
      constructor.addStatement(
          "$1L = $2L == null ? null : $2L.slots($3T.type())",
          names.instanceSlots(),
          target,
          names.cellClass());
    }
    return type.addMethod(constructor.build())
        .addMethods(new ProbeBodies(names, compiledIn, true).of(table.rows()));
  }

  private MethodSpec.Builder constructor(TypeName type, String field) {
    return MethodSpec.constructorBuilder()
        .addJavadoc("Wraps an instance.\n\n@param $L what it records into\n", field)
        .addModifiers(names.hidden())
        .addParameter(type, field)
        .addStatement("this.$1L = $1L", field);
  }

  private FieldSpec.Builder field(TypeName type, String field, String javadoc) {
    return FieldSpec.builder(type, field, names.hidden())
        .addModifiers(Modifier.FINAL)
        .addJavadoc("$L\n", javadoc);
  }

  private MethodSpec reader(String method, String javadoc) {
    String row = names.free("row");
    TypeVariableName variable = TypeVariableName.get(names.free("V"));
    MethodSpec.Builder reader =
        readsRow(method, variable)
            .addJavadoc(
                "@return $L$L\n",
                javadoc,
                names.isOptional() ? "; null unless {@code isActive()}" : "")
            .returns(LinkTypes.STAT_VALUE);
    CodeBlock read = call(method);
    if (names.isOptional()) {
      reader
          .addJavadoc("@param <$T> always {@code StatValue}\n", variable)
          .addAnnotation(OptionalTypes.UNCHECKED)
          .addTypeVariable(variable)
          .returns(variable);
      read = CodeBlock.of("($T) $L", variable, read);
    }
    return reader.addStatement("return $L == null ? $L.read() : $L", storage, row, read).build();
  }

  private MethodSpec lifetimeCount() {
    return readsRow("lifetimeCount", ANY)
        .addJavadoc("@return its count since the start, with no allocation\n")
        .returns(long.class)
        .addStatement("return $L == null ? 0 : $L", storage, call("lifetimeCount"))
        .build();
  }

  private MethodSpec.Builder readsRow(String method, TypeName value) {
    return MethodSpec.methodBuilder(method)
        .addJavadoc("Reads this instance's share of a row.\n\n")
        .addJavadoc("@param $L a row of this table\n", names.free("row"))
        .addModifiers(Modifier.PUBLIC)
        .addParameter(
            names.isOptional()
                ? ParameterizedTypeName.get(names.rowClass(), ANY, value)
                : LinkTypes.STAT_ROW,
            names.free("row"));
  }

  /** A call of the runtime's method that reads the row in the parameter. */
  private CodeBlock call(String method) {
    String row = names.free("row");
    return CodeBlock.of(
        "$L.$L($L)",
        names.inState(target),
        method,
        names.isOptional() ? CodeBlock.of("($T) $L.get()", LinkTypes.STAT_ROW, row) : row);
  }

  private MethodSpec close() {
    return MethodSpec.methodBuilder("close")
        .addJavadoc("Takes this instance out of reports, and removes its gauges' callbacks.\n")
        .addJavadoc("Its events, and any later ones, stay in the table.\n")
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .beginControlFlow("if ($L != null)", storage)
        .addStatement("$L.close()", names.inState(target))
        .endControlFlow()
        .build();
  }
}
