package dev.xstats.processor.generate;

import dev.xstats.mask.Letters;
import dev.xstats.processor.model.CompileMasks;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.TableDeclaration;

/** The letters of one table that the compile-time masks keep. */
record CompiledIn(int statsLetters) {
  static CompiledIn of(TableDeclaration table, CompileMasks masks) {
    return new CompiledIn(masks.stats().lettersFor(table.name()));
  }

  boolean counts(Row row) {
    return Letters.contains(statsLetters, row.category());
  }

  /** The letters from A to Z that are not among {@code letters}. */
  static String lettersLeftOut(int letters) {
    StringBuilder leftOut = new StringBuilder();
    for (char letter = 'A'; letter <= 'Z'; letter++) {
      if (!Letters.contains(letters, letter)) {
        leftOut.append(letter);
      }
    }
    return leftOut.toString();
  }
}
