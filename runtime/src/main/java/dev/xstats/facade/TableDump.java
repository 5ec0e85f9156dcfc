package dev.xstats.facade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.output.SummaryText;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;

/** Writes one table's summary to where the program says. */
public final class TableDump {
  private TableDump() {}

  /** Writes it, passing on a failure of {@code out} unchecked. */
  public static void write(DeclaredTable table, Appendable out) {
    table.live().ask();
    String text = SummaryText.of(Launcher.engine().shapes(), table.live().read());
    try {
      if (out instanceof PrintStream stream) {
        // Its own charset may not be UTF-8.
        stream.write(text.getBytes(UTF_8));
      } else {
        out.append(text);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
