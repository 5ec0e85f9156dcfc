package dev.xstats.processor.generate;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.xstats.config.Letters;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.TableDeclaration;
import dev.xstats.weaver.MemberKeys;
import dev.xstats.weaver.RowKind;
import dev.xstats.weaver.WovenNames;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/**
 * Generates {@code XStatsLink}, the nested class with the entry points that woven code calls. It
 * has the same methods whatever the masks, so that callers in other jars still run after the table
 * is built with other masks.
 */
final class EntryClass {

  private static final int NOT_ON_MEMBER = -1;

  private final TableDeclaration table;
  private final List<Row> memberRows;
  private final Names names;
  private final CompiledIn compiledIn;

  EntryClass(TableDeclaration table, Names names, CompiledIn compiledIn) {
    this.table = table;
    this.memberRows = table.memberRows();
    this.names = names;
    this.compiledIn = compiledIn;
  }

  /** The field of the outer class that woven members write to; empty if there are none. */
  Optional<FieldSpec> unstoppedField() {
    if (memberRows.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        FieldSpec.builder(int[].class, WovenNames.UNSTOPPED_FIELD, Modifier.STATIC, Modifier.FINAL)
            .addJavadoc("Counts, under its own monitor, the woven calls with no stack to end.\n")
            .initializer("new int[$L]", memberRows.size())
            .build());
  }

  /** What the outer class tells the runtime of the rows on members. */
  CodeBlock registration() {
    CodeBlock.Builder code = CodeBlock.builder();
    if (!memberRows.isEmpty()) {
      code.addStatement(
          "$L.wovenInto($L.lookup(), $S, $L)",
          names.table(),
          names.inExpression(ClassName.get(MethodHandles.class)),
          table.binaryName(),
          WovenNames.UNSTOPPED_FIELD);
    }
    return code.build();
  }

  TypeSpec generate() {
    TypeSpec.Builder type =
        LinkTypes.generatedClass(names.entryClass())
            .addJavadoc(
                "The methods that woven code calls in place of the probes. Not for programs.\n")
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
    ProbeMethods ofTable = entryPoints(false);
    int firstOnMember = table.rows().size() - memberRows.size();
    for (int i = 0; i < table.rows().size(); i++) {
      Row row = table.rows().get(i);
      type.addMethods(annotate(ofTable.of(row), row, i - firstOnMember));
      row.failures()
          .ifPresent(
              twin ->
                  type.addMethod(
                      calledBy(
                          twin.memberKey(),
                          ofTable.of(twin).get(row.kind() == RowKind.TIME_VAL ? 1 : 0))));
      if (row.options().async().value()) {
        type.addMethod(
            calledBy(MemberKeys.ofCompletion(row.memberKey()), ofTable.stopOnCompletion(row)));
      }
      if (row.isOnMember() && row.kind() == RowKind.GAUGE && compiledIn.isLive(row)) {
        type.addMethod(calledBy(row.memberKey(), ofTable.enter(row)));
      }
    }
    if (table.hasInstances()) {
      ProbeMethods ofInstance = entryPoints(true);
      for (Row row : table.rows()) {
        type.addMethods(annotate(ofInstance.of(row), row, NOT_ON_MEMBER));
      }
    }
    TraceMembers trace = new TraceMembers(names, compiledIn);
    type.addMethod(annotateTrace(trace.method(MethodRole.ENTRY_POINT)))
        .addMethod(trace.guard())
        .addMethod(trace.beginMessage());
    new FailureHandling(names).addTo(type);
    return type.build();
  }

  private ProbeMethods entryPoints(boolean onInstance) {
    return new ProbeMethods(compiledIn, new ProbeShape(names, MethodRole.ENTRY_POINT, onInstance));
  }

  /**
   * Adds the {@code Probe} annotations, from which the weaver learns all that it knows of a row.
   *
   * @param indexAmongMembers negative if no annotated member calls these methods
   */
  private List<MethodSpec> annotate(List<MethodSpec> methods, Row row, int indexAmongMembers) {
    int calledByMember = indexAmongMembers < 0 ? 0 : row.kind() == RowKind.TIME_VAL ? 2 : 1;
    List<MethodSpec> annotated = new ArrayList<>();
    for (MethodSpec method : methods) {
      AnnotationSpec.Builder probe = AnnotationSpec.builder(LinkTypes.PROBE);
      if (!compiledIn.isLive(row)) {
        probe.addMember("compiledOut", "true");
      }
      if (annotated.size() < calledByMember) {
        probe.addMember("member", "$S", row.memberKey());
        boolean onExit = method.name().equals(row.stopMethod()) || row.kind() == RowKind.GAUGE;
        if (onExit && compiledIn.counts(row)) {
          probe.addMember("unstopped", "$L", indexAmongMembers);
        }
      }
      annotated.add(annotate(method, probe));
    }
    return annotated;
  }

  private static MethodSpec calledBy(String memberKey, MethodSpec method) {
    return annotate(
        method, AnnotationSpec.builder(LinkTypes.PROBE).addMember("member", "$S", memberKey));
  }

  private static MethodSpec annotate(MethodSpec method, AnnotationSpec.Builder probe) {
    return method.toBuilder().addAnnotation(probe.build()).build();
  }

  private MethodSpec annotateTrace(MethodSpec trace) {
    AnnotationSpec.Builder probe = AnnotationSpec.builder(LinkTypes.PROBE);
    String lettersOut = Letters.missingFrom(compiledIn.traceLetters());
    if (!lettersOut.isEmpty()) {
      probe.addMember("lettersOut", "$S", lettersOut);
    }
    return annotate(trace, probe);
  }
}
