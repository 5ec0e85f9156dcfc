package dev.xstats.processor.generate;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.xstats.config.Letters;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.RowKind;
import dev.xstats.processor.model.TableDeclaration;
import dev.xstats.weaver.Linkage;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * Generates the nested class that woven code calls. It has the same methods whatever the masks, so
 * that callers in other jars still link after the table is built with other masks.
 */
final class LinkClass {
  /** Keeps the twins that take a peer within the size that is always inlined. */
  static final String PEER_TRACER = "traceWithPeer";

  private static final int NOT_ON_MEMBER = -1;

  private final TableDeclaration table;
  private final List<Row> memberRows;
  private final Names names;
  private final CompiledIn compiledIn;

  LinkClass(TableDeclaration table, Names names, CompiledIn compiledIn) {
    this.table = table;
    this.memberRows = table.memberRows();
    this.names = names;
    this.compiledIn = compiledIn;
  }

  /** The fields that it needs in the outer class, which saves it an initialiser of its own. */
  List<FieldSpec> outerFields() {
    List<FieldSpec> fields = new ArrayList<>();
    fields.add(
        FieldSpec.builder(
                boolean.class, names.linked(), Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .addJavadoc("Whether the runtime is new enough for this class.\n")
            .initializer("$L.isLinked()", names.table())
            .build());
    if (!memberRows.isEmpty()) {
      fields.add(
          FieldSpec.builder(int[].class, Linkage.UNSTOPPED_FIELD, Modifier.STATIC, Modifier.FINAL)
              .addJavadoc("Counts the woven timers that had no stack left to stop.\n")
              .initializer("new int[$L]", memberRows.size())
              .build());
    }
    return fields;
  }

  /** What the outer class tells the runtime of the rows on members. */
  CodeBlock registration() {
    if (memberRows.isEmpty()) {
      return CodeBlock.of("");
    }
    return CodeBlock.builder()
        .beginControlFlow("if ($L)", names.linked())
        .addStatement(
            "$L.wovenInto($L.lookup(), $S, $L)",
            names.table(),
            // A row of that name would hide the class.
            names.rowNames().contains("MethodHandles")
                ? MethodHandles.class.getName()
                : CodeBlock.of("$T", MethodHandles.class),
            table.binaryName(),
            Linkage.UNSTOPPED_FIELD)
        .endControlFlow()
        .build();
  }

  TypeSpec generate() {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(Linkage.LINK_CLASS)
            .addJavadoc("What woven code calls in place of the probes; programs should not.\n")
            .addJavadoc("\n@hidden\n")
            // Error Prone does not know that tag.
            .addAnnotation(
                AnnotationSpec.builder(SuppressWarnings.class)
                    .addMember("value", "$S", "InvalidBlockTag")
                    .build())
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addJavadoc("Has no instances.\n")
                    .addModifiers(Modifier.PRIVATE)
                    .build());
    ProbeMethods twins = twins(false);
    int firstOnMember = table.rows().size() - memberRows.size();
    for (int i = 0; i < table.rows().size(); i++) {
      Row row = table.rows().get(i);
      type.addMethods(describe(twins.of(row), row, i - firstOnMember))
          .addMethods(twins.others(row));
    }
    if (table.hasInstances()) {
      ProbeMethods ofInstance = twins(true);
      for (Row row : table.rows()) {
        type.addMethods(describe(ofInstance.of(row), row, NOT_ON_MEMBER))
            .addMethods(ofInstance.others(row));
      }
    }
    if (table.rows().stream()
        .anyMatch(
            row ->
                row.annotation().hasPeer()
                    && !row.options().isLabelled()
                    && compiledIn.traces(row))) {
      type.addMethod(peerTracer());
    }
    TraceMembers trace = new TraceMembers(names, compiledIn);
    return type.addMethod(describeTrace(trace.method(Caller.WOVEN)))
        .addMethod(trace.guard())
        .build();
  }

  private ProbeMethods twins(boolean onInstance) {
    return new ProbeMethods(compiledIn, new ProbeShape(names, Caller.WOVEN, onInstance));
  }

  /** {@code indexAmongMembers} is negative for twins that no member calls. */
  private List<MethodSpec> describe(List<MethodSpec> twins, Row row, int indexAmongMembers) {
    int calledByMember = indexAmongMembers < 0 ? 0 : row.kind() == RowKind.TIME_VAL ? 2 : 1;
    List<MethodSpec> described = new ArrayList<>();
    for (MethodSpec twin : twins) {
      AnnotationSpec.Builder probe = AnnotationSpec.builder(LinkTypes.PROBE);
      if (!compiledIn.isLive(row)) {
        probe.addMember("compiledOut", "true");
      }
      if (described.size() < calledByMember) {
        probe.addMember("member", "$S", row.memberKey());
        boolean onExit = twin.name().equals(row.stopMethod()) || row.kind() == RowKind.GAUGE;
        if (onExit && compiledIn.counts(row)) {
          probe.addMember("unstopped", "$L", indexAmongMembers);
        }
      }
      described.add(twin.toBuilder().addAnnotation(probe.build()).build());
    }
    return described;
  }

  private MethodSpec describeTrace(MethodSpec twin) {
    AnnotationSpec.Builder probe = AnnotationSpec.builder(LinkTypes.PROBE);
    String lettersOut = Letters.missingFrom(compiledIn.traceLetters());
    if (!lettersOut.isEmpty()) {
      probe.addMember("lettersOut", "$S", lettersOut);
    }
    return twin.toBuilder().addAnnotation(probe.build()).build();
  }

  private MethodSpec peerTracer() {
    String row = names.free("row");
    String value = names.free("value");
    String peer = names.free("peer");
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(PEER_TRACER)
            .addJavadoc("Traces a value.\n\n@param $L its row\n", row)
            .addJavadoc("@param $L the value\n@param $L the other side\n", value, peer)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
            .addParameter(LinkTypes.STAT_ROW, row)
            .addParameter(long.class, value)
            .addParameter(int.class, peer);
    return Caller.WOVEN
        .endParameters(method, names)
        .beginControlFlow("if ($L)", names.linked())
        .addStatement(
            "$L.traceValue($L, $L, $L$L)",
            names.table(),
            row,
            value,
            peer,
            Caller.WOVEN.position(names))
        .endControlFlow()
        .build();
  }
}
