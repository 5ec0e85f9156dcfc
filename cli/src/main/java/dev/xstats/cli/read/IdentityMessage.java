package dev.xstats.cli.read;

import dev.xstats.cli.model.Dialect;
import dev.xstats.cli.model.Identity;
import dev.xstats.cli.model.ThreadId;
import org.jspecify.annotations.Nullable;

/** Parses {@code GASNET_TRACE_MAGIC: I am thread 0 of 2 on node 0 of 2 in job <name>}. */
final class IdentityMessage {
  private static final Token MARKER = new Token("GASNET_TRACE_MAGIC");
  private static final Token THREAD = new Token("I am thread ");
  private static final Token NODE = new Token("on node ");
  private static final Token OF = new Token(" of ");
  private static final Token JOB = new Token("in job <");

  private IdentityMessage() {}

  static boolean skipMarker(Cursor line) {
    return line.skip(MARKER);
  }

  /** Parses what follows the marker. Clients put words of their own between the fields. */
  static @Nullable Identity parse(Cursor line, Dialect dialect, ThreadId thread) {
    long number = line.skipPast(THREAD) ? line.unsigned() : Cursor.NO_NUMBER;
    long jobSize =
        line.skipPast(NODE) && line.skipDigits() && line.skip(OF)
            ? line.unsigned()
            : Cursor.NO_NUMBER;
    if (number < 0 || jobSize < 0 || !line.skipPast(JOB)) {
      return null;
    }
    int jobFrom = line.at();
    if (!line.seek('>')) {
      return null;
    }
    String job = line.text(jobFrom, line.at());
    // The job's name still tells the writer when the banner was removed, as by tail or grep.
    return new Identity(
        job.equals("XStats") ? Dialect.XSTATS : dialect, thread, number, job, jobSize);
  }
}
