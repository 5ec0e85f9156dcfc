package dev.xstats.processor.generate;

import dev.xstats.config.Letters;
import dev.xstats.processor.model.CompileMasks;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.TableDeclaration;
import dev.xstats.weaver.RowKind;

/** The letters of one table that the compile-time masks keep. */
record CompiledIn(int statsLetters, int traceLetters) {
  static CompiledIn of(TableDeclaration table, CompileMasks masks) {
    return new CompiledIn(table.lettersOf(masks.stats()), table.lettersOf(masks.trace()));
  }

  boolean counts(Row row) {
    return Letters.contains(statsLetters, row.category());
  }

  /** Whether the row has a place in a thread's cell. */
  boolean stores(Row row) {
    return counts(row) && row.kind() != RowKind.GAUGE;
  }

  /** Whether a timer is sampled. One that is only traced is not, since a trace has every call. */
  boolean samples(Row row) {
    return counts(row) && row.options().isSampled();
  }

  /** Whether a row can be traced. Rows in {@code U} cannot, nor can a gauge that keeps no level. */
  boolean traces(Row row) {
    return row.category() != 'U'
        && (row.kind() != RowKind.GAUGE || counts(row))
        && Letters.contains(traceLetters, row.category());
  }

  boolean isLive(Row row) {
    return counts(row) || traces(row);
  }

  boolean tracesAnyLetter() {
    return traceLetters != Letters.NONE;
  }
}
