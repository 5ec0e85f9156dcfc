package dev.xstats.processor.generate;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.TableDeclaration;
import dev.xstats.weaver.RowKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javax.lang.model.element.Modifier;

/**
 * Generates the nested class that holds one thread's storage. Even its private members get a
 * comment, since users who run doclint on everything cannot edit it.
 */
final class CellClass {
  /** The JIT leaves a method of over 8,000 bytes to the interpreter, and a case takes up to 19. */
  private static final int CASES_IN_A_METHOD = 400;

  private final List<Row> rows;
  private final Names names;
  private final CompiledIn compiledIn;
  private final boolean hasInstances;
  private final String constantSlots;
  private final String constantFactory;
  private final String allocatedSlots;
  private final String factory;

  CellClass(TableDeclaration table, Names names, CompiledIn compiledIn) {
    this.rows = table.rows();
    this.names = names;
    this.compiledIn = compiledIn;
    this.hasInstances = table.hasInstances();
    this.constantSlots = names.free("SLOTS");
    this.constantFactory = names.free("FACTORY");
    this.allocatedSlots = names.allocatedSlots();
    this.factory = names.cellFactory();
  }

  /** The class and its factory, or nothing if no row needs storage. */
  List<TypeSpec> generate() {
    List<Row> stored = rows.stream().filter(compiledIn::stores).toList();
    if (stored.isEmpty()) {
      return List.of();
    }
    TypeSpec.Builder type =
        LinkTypes.generatedClass(names.cellClass())
            .addJavadoc("One thread's storage. It is not loaded until something is recorded.\n")
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .superclass(LinkTypes.THREAD_CELL)
            .addFields(staticFields())
            .addStaticBlock(initialiser())
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addJavadoc("Creates an empty cell.\n")
                    .addModifiers(Modifier.PRIVATE)
                    .build())
            .addMethods(List.of(slots(), factory(), allocate(), mine()));
    if (hasInstances) {
      type.addMethods(List.of(mineInInstance(), mineInNamed(), mineInUnnamed(), type()));
    }
    for (Row row : stored) {
      if (CellMethods.isField(row)) {
        type.addField(field(row));
      }
      type.addMethods(new CellMethods(names, false).of(row));
      row.failures().ifPresent(twin -> type.addMethods(new CellMethods(names, false).of(twin)));
      if (hasInstances) {
        type.addMethods(new CellMethods(names, true).of(row));
      }
    }
    type.addMethods(readers("counter", TypeName.LONG));
    type.addMethods(readers("value", LinkTypes.VALUE_CELL));
    type.addMethods(readers("buckets", LinkTypes.BUCKET_CELL));
    return List.of(type.build(), factoryClass());
  }

  private List<FieldSpec> staticFields() {
    TypeName cells = ArrayTypeName.of(names.cellClass());
    return List.of(
        FieldSpec.builder(cells, constantSlots, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .addJavadoc("The cells by thread id, as a constant; null if the initialiser failed.\n")
            .build(),
        FieldSpec.builder(
                supplierOfCells(),
                constantFactory,
                Modifier.PRIVATE,
                Modifier.STATIC,
                Modifier.FINAL)
            .addJavadoc("The factory, as a constant; null if the initialiser failed.\n")
            .build(),
        FieldSpec.builder(
                cells, allocatedSlots, Modifier.PRIVATE, Modifier.STATIC, Modifier.VOLATILE)
            .addJavadoc("The cells by thread id, whenever the array was allocated.\n")
            .build(),
        FieldSpec.builder(supplierOfCells(), factory, Modifier.PRIVATE, Modifier.STATIC)
            .addJavadoc("Creates cells. It is set before the array is.\n")
            .build());
  }

  private TypeName supplierOfCells() {
    return ParameterizedTypeName.get(ClassName.get(Supplier.class), names.cellClass());
  }

  /**
   * The static initialiser. It must not throw, since that would leave the class unusable for good.
   */
  private CodeBlock initialiser() {
    String slots = names.free("slots");
    return CodeBlock.builder()
        .addStatement("$T[] $L", names.cellClass(), slots)
        .beginControlFlow("try")
        .addStatement("$L = slots()", slots)
        .nextControlFlow("catch ($T $L)", Throwable.class, names.free("leftToALaterCall"))
        .addStatement("$L = null", slots)
        .endControlFlow()
        .addStatement("$L = $L", constantSlots, slots)
        .addStatement("$L = $L", constantFactory, factory)
        .build();
  }

  private MethodSpec slots() {
    return MethodSpec.methodBuilder("slots")
        .addJavadoc("Gets the array of cells, and allocates it if need be.\n\n")
        .addJavadoc("@return the same array at every call\n")
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .returns(ArrayTypeName.of(names.cellClass()))
        .beginControlFlow("if ($L != null)", constantSlots)
        .addStatement("return $L", constantSlots)
        .endControlFlow()
        .beginControlFlow("if ($L == null)", allocatedSlots)
        .addStatement("allocate()")
        .endControlFlow()
        .addStatement("return $L", allocatedSlots)
        .build();
  }

  private MethodSpec factory() {
    return MethodSpec.methodBuilder("factory")
        .addJavadoc(
            "Gets the factory, with no load in compiled code. Call {@code slots} first.\n\n")
        .addJavadoc("@return the same factory at every call\n")
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .returns(supplierOfCells())
        .addStatement("return $1L != null ? $1L : $2L", constantFactory, factory)
        .build();
  }

  private MethodSpec allocate() {
    return MethodSpec.methodBuilder("allocate")
        .addJavadoc("Allocates the factory and the array of cells, once.\n")
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.SYNCHRONIZED)
        .beginControlFlow("if ($L == null)", allocatedSlots)
        .addStatement("$L = new $T()", factory, names.cellFactoryClass())
        .addStatement("$L = new $T[$L]", allocatedSlots, names.cellClass(), LinkTypes.SLOT_COUNT)
        .endControlFlow()
        .build();
  }

  /**
   * The class that creates cells. A lambda would initialise classes of the JDK, perhaps with too
   * little stack to finish.
   */
  private TypeSpec factoryClass() {
    return LinkTypes.generatedClass(names.cellFactoryClass())
        .addJavadoc("Creates the cell of a thread that has none yet.\n")
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
        .addSuperinterface(supplierOfCells())
        .addMethod(MethodSpec.constructorBuilder().addJavadoc("Creates the factory.\n").build())
        .addMethod(
            MethodSpec.methodBuilder("get")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .returns(names.cellClass())
                .addStatement("return new $T()", names.cellClass())
                .build())
        .build();
  }

  /**
   * The method by which an instance gets the cell class. A class literal would load the class and
   * leave its initialiser to a probe, which may have no stack even to enter it. Loading takes more
   * stack than that, so the two are safe together.
   */
  private MethodSpec type() {
    return MethodSpec.methodBuilder("type")
        .addJavadoc("Initialises this class as it is loaded.\n\n@return this class\n")
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .returns(ParameterizedTypeName.get(ClassName.get(Class.class), names.cellClass()))
        .addStatement("return $T.class", names.cellClass())
        .build();
  }

  private static TypeName fieldType(Row row) {
    if (row.kind() == RowKind.COUNTER) {
      return TypeName.LONG;
    }
    return row.options().percentiles() ? LinkTypes.BUCKET_CELL : LinkTypes.VALUE_CELL;
  }

  private FieldSpec field(Row row) {
    FieldSpec.Builder field =
        FieldSpec.builder(fieldType(row), names.cellField(row), Modifier.PRIVATE);
    if (row.kind() != RowKind.COUNTER) {
      field.addModifiers(Modifier.FINAL).initializer("new $T()", fieldType(row));
    }
    return field.addJavadoc("This thread's share of {@code $L}.\n", row.name()).build();
  }

  private MethodSpec mine() {
    return MethodSpec.methodBuilder("mine")
        .addJavadoc("Finds this thread's cell.\n\n@return the cell, or null on a virtual thread\n")
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .returns(names.cellClass())
        .addStatement("return find($L, slots(), factory())", names.table())
        .build();
  }

  private MethodSpec mineInInstance() {
    String cell = names.free("cell");
    return findingInInstance("mine", "an instance")
        .beginControlFlow("if ($L.$L != null)", names.instance(), names.instanceSlots())
        .addStatement("return inNamed($L)", names.instance())
        .endControlFlow()
        .addStatement(
            "$T $L = $L.$L", names.cellClass(), cell, names.instance(), names.instanceSoleCell())
        .addStatement("return isMine($1L) ? $1L : inUnnamed($2L)", cell, names.instance())
        .build();
  }

  private MethodSpec mineInNamed() {
    return findingInInstance("inNamed", "an instance that has a name")
        .addStatement(
            "return find($1L.$2L, $1L.$3L, slots(), factory())",
            names.instance(),
            names.instanceTarget(),
            names.instanceSlots())
        .build();
  }

  /**
   * Each load on the way to the cell delays the store, so the instance keeps short cuts. That to a
   * single cell goes once there are two: a look at another thread's would take its cache line away.
   */
  private MethodSpec mineInUnnamed() {
    String cell = names.free("cell");
    String cells = names.instance() + "." + names.instanceCells();
    String target = names.instance() + "." + names.instanceTarget();
    return findingInInstance("inUnnamed", "an instance with no name")
        .addStatement("$1T $2L = ($1T) mineIn($3L)", names.cellClass(), cell, cells)
        .beginControlFlow("if ($1L == null && ($1L = find($2L, factory())) != null)", cell, target)
        .addStatement("$L = cellsOf($L)", cells, target)
        .addStatement(
            "$L.$L = $L.length == 1 ? $L : null",
            names.instance(),
            names.instanceSoleCell(),
            cells,
            cell)
        .endControlFlow()
        .addStatement("return $L", cell)
        .build();
  }

  private MethodSpec.Builder findingInInstance(String name, String where) {
    return MethodSpec.methodBuilder(name)
        .addJavadoc("Finds this thread's cell in $L.\n\n", where)
        .addJavadoc("@param $L the instance\n", names.instance())
        .addJavadoc("@return the cell, or null if the thread has to share one\n")
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .returns(names.cellClass())
        .addParameter(names.stateClass(), names.instance());
  }

  /**
   * The override through which the runtime reads fields by row ordinal, if it has any to read. In a
   * large table it hands the later rows on, from one private method to the next.
   */
  private List<MethodSpec> readers(String name, TypeName returned) {
    String parameter = names.free("row");
    List<CodeBlock> cases = new ArrayList<>();
    for (int ordinal = 0; ordinal < rows.size(); ordinal++) {
      Row row = rows.get(ordinal);
      if (compiledIn.stores(row) && CellMethods.isField(row) && fieldType(row).equals(returned)) {
        String field = names.cellField(row);
        cases.add(
            CodeBlock.of(
                "case $L: return $L", ordinal, field.equals(parameter) ? "this." + field : field));
      }
    }
    List<MethodSpec> methods = new ArrayList<>();
    for (int from = 0; from < cases.size(); from += CASES_IN_A_METHOD) {
      int to = Math.min(cases.size(), from + CASES_IN_A_METHOD);
      MethodSpec.Builder method =
          from == 0
              ? MethodSpec.methodBuilder(name)
                  .addAnnotation(Override.class)
                  .addModifiers(Modifier.PROTECTED)
              : MethodSpec.methodBuilder(name + from).addModifiers(Modifier.PRIVATE);
      method
          .returns(returned)
          .addParameter(int.class, parameter)
          .beginControlFlow("switch ($L)", parameter);
      cases.subList(from, to).forEach(method::addStatement);
      String next = to < cases.size() ? name + to : "super." + name;
      methods.add(
          method.addStatement("default: return $L($L)", next, parameter).endControlFlow().build());
    }
    return methods;
  }
}
