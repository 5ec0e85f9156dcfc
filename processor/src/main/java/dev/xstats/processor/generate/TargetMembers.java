package dev.xstats.processor.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.RowKind;
import dev.xstats.processor.model.TableDeclaration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Generates the private members through which probes reach the runtime's {@code Target}. */
final class TargetMembers {
  /** Tests the link level, for which a probe with a label or an instance has no bytes to spare. */
  static final String TRACER = "traceRow";

  private final TableDeclaration table;
  private final Names names;
  private final CompiledIn compiledIn;

  TargetMembers(TableDeclaration table, Names names, CompiledIn compiledIn) {
    this.table = table;
    this.names = names;
    this.compiledIn = compiledIn;
  }

  /** Whether the row's probes need the table's target. */
  static boolean isNeededBy(Row row) {
    return row.kind() == RowKind.GAUGE || !CellMethods.isField(row);
  }

  /** The table's own target, which must follow the rows; nothing if no probe needs it. */
  Optional<FieldSpec> tableField() {
    if (table.rows().stream().noneMatch(row -> isNeededBy(row) && compiledIn.isLive(row))) {
      return Optional.empty();
    }
    return Optional.of(
        FieldSpec.builder(
                LinkTypes.TARGET,
                names.tableTarget(),
                Modifier.PRIVATE,
                Modifier.STATIC,
                Modifier.FINAL)
            .addJavadoc("What gauges, labelled rows and sampled rows record into.\n")
            .initializer(
                "$L ? $L.target($L) : null", names.linked(), names.table(), table.hasInstances())
            .build());
  }

  /** The tracers that the probes of the table, or those of an instance, call. */
  List<MethodSpec> tracers(boolean onInstance) {
    List<Row> traced =
        table.rows().stream()
            .filter(row -> compiledIn.traces(row) && row.kind() != RowKind.GAUGE)
            .filter(row -> onInstance || row.options().isLabelled())
            .toList();
    List<MethodSpec> tracers = new ArrayList<>();
    if (!traced.isEmpty()) {
      tracers.add(tracer(onInstance, false));
    }
    if (traced.stream().anyMatch(row -> row.annotation().hasPeer())) {
      tracers.add(tracer(onInstance, true));
    }
    return tracers;
  }

  private MethodSpec tracer(boolean onInstance, boolean withPeer) {
    String row = names.free("row");
    String value = names.free("value");
    String peer = names.free("peer");
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(TRACER)
            .addJavadoc("Traces an event.\n\n@param $L its row\n", row)
            .addJavadoc("@param $L its label, or null\n@param $L its value\n", names.by(), value)
            .addModifiers(Modifier.PRIVATE)
            .addParameter(LinkTypes.STAT_ROW, row)
            .addParameter(LinkTypes.ANY_ENUM, names.by())
            .addParameter(long.class, value);
    if (!onInstance) {
      method.addModifiers(Modifier.STATIC);
    }
    if (withPeer) {
      method.addJavadoc("@param $L the other side\n", peer).addParameter(int.class, peer);
    }
    CodeBlock call =
        CodeBlock.of(
            "$L.trace($L, $L, $L$L$L)",
            onInstance ? names.instanceTarget() : names.tableTarget(),
            row,
            names.by(),
            value,
            withPeer ? ", " + peer : "",
            Caller.WOVEN.position(names));
    return Caller.WOVEN.endParameters(method, names).addCode(names.ifLinked(call)).build();
  }
}
