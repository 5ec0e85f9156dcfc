package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.CatalogTable;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.read.TableCalls.Call;
import dev.xstats.model.RowOptions;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import dev.xstats.model.TableSpec;
import dev.xstats.model.TotalSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Reads the declarations of tables from their generated classes, without running them. */
public final class CatalogReader {
  /** The newest generated code whose calls are all known here. */
  private static final int LINK_LEVEL = 3;

  private final Notices notices;

  /** A set, since a folder may hold both classes and their jar. */
  private final Set<CatalogTable> tables = new LinkedHashSet<>();

  public CatalogReader(Notices notices) {
    this.notices = notices;
  }

  /** Takes the table of a class, if it has one. */
  public void add(String name, byte[] classFile) {
    List<Call> calls;
    try {
      calls = TableCalls.in(classFile);
    } catch (AnalyzerException | RuntimeException howAsmSaysSo) {
      throw new BadInputException(name + ": not a valid class file", howAsmSaysSo);
    }
    try {
      if (!calls.isEmpty()) {
        tables.add(table(name, calls));
      }
    } catch (IllegalArgumentException e) {
      notices.add(name + ": passed over, since " + e.getMessage());
    }
  }

  /** The tables in order of name. */
  public List<CatalogTable> tables() {
    return tables.stream().sorted(Comparator.comparing(table -> table.spec().name())).toList();
  }

  private CatalogTable table(String name, List<Call> calls) {
    Call constructor = calls.get(0);
    if (constructor.number(0) > LINK_LEVEL) {
      notices.add(name + ": a newer XStats generated it; use a newer xstats to see all its rows");
    }
    Declaration table = new Declaration(constructor.text(2));
    calls.forEach(table::add);
    return new CatalogTable(
        new TableSpec(constructor.text(1), table.rows, table.totals, table.categories),
        table.hasInstances,
        table.summaries);
  }

  private static final class Declaration {
    final String compiledOut;
    final List<RowSpec> rows = new ArrayList<>();
    final List<TotalSpec> totals = new ArrayList<>();
    final Map<Character, String> categories = new HashMap<>();
    final Map<Integer, RowOptions> options = new HashMap<>();
    final Map<String, String> summaries = new HashMap<>();
    boolean hasInstances;

    Declaration(String compiledOut) {
      this.compiledOut = compiledOut;
    }

    void add(Call call) {
      switch (call.method()) {
        case "counter" -> addRow(StatKind.COUNTER, call);
        case "intVal" -> addRow(StatKind.INT_VAL, call);
        case "timeVal" -> addRow(StatKind.TIME_VAL, call);
        case "gauge" -> addRow(StatKind.GAUGE, call);
        case "counterTotal" -> addTotal(StatKind.COUNTER, call, "");
        case "intValTotal" -> addTotal(StatKind.INT_VAL, call, call.text(2));
        case "timeValTotal" -> addTotal(StatKind.TIME_VAL, call, "");
        case "gaugeTotal" -> addTotal(StatKind.GAUGE, call, "");
        case "category" -> categories.put(call.letter(0), call.text(1));
        case "options" -> options.put(call.number(0), optionsOf(call));
        case "moreOptions" ->
            options.computeIfPresent(
                call.number(0), (row, given) -> call.isTrue(1) ? given.withOutcome() : given);
        case "target" -> hasInstances = call.isTrue(0);
        case TableCalls.SUMMARY -> summaries.put(call.text(0), call.text(1));
        default -> {}
      }
    }

    private void addRow(StatKind kind, Call call) {
      rows.add(
          new RowSpec(
              call.text(0),
              kind,
              call.letter(1),
              call.text(2),
              compiledOut.indexOf(call.letter(1)) < 0,
              false,
              options.getOrDefault(rows.size(), RowOptions.NONE)));
    }

    private void addTotal(StatKind kind, Call call, String rate) {
      totals.add(new TotalSpec(call.letter(0), kind, call.text(1), rate));
    }

    private static RowOptions optionsOf(Call call) {
      String labels = call.text(5);
      return new RowOptions(
          call.text(1),
          call.isTrue(2),
          call.number(3),
          call.text(4),
          labels.isEmpty() ? List.of() : List.of(labels.split(",")));
    }
  }
}
