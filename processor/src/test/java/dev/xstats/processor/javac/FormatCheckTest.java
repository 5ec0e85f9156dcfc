package dev.xstats.processor.javac;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static dev.xstats.processor.javac.InlineSources.compile;
import static dev.xstats.processor.javac.InlineSources.source;

import com.google.testing.compile.Compilation;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatCheckTest {
  private static JavaFileObject withCalls(String calls) {
    return source(
        "Net",
        "import dev.xstats.Trace; @StatsTable enum Net { @Counter GET; static final String D = \"%d\";"
            + " <T extends Number> void a(Object o, T t, String s, Object[] all, int[] ints, Net e) {\n"
            + calls
            + "; } }");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Trace.printf('G', "%d %d",      | 1, s)      | 3 | 'd' conversion cannot show java.lang.String
          NetStats.trace('G', "a " + (D), | 1.5)       | 3 | cannot show double
          Trace.statsPrintf('G', "%f",    | 1)         | 3 | cannot show int
          Trace.printf('G', "%x",         | e)         | 3 | cannot show com.acme.Net
          Trace.printf('G', "%d",         | ints)      | 3 | cannot show int[]
          Trace.printf('G', "%(x",        | 1)         | 3 | flags
          Trace.printf('G', "%s",         | 1, 2)      | 3 | does not use this argument
          Trace.printf('G', "%s %5d",     | 1)         | 2 | no argument for %5d
          Trace.printf('G', "100%"        | )          | 2 | write %% for a percent sign
          Trace.printf('G', "%ld",        | all)       | 2 | not one of java.util.Formatter
          """)
  void shouldWarnAtTheMistake(String first, String second, int line, String message) {
    JavaFileObject file = withCalls(first + "\n" + second);
    Compilation compilation = compile(file);

    assertThat(compilation).succeeded();
    assertThat(compilation).hadWarningCount(1);
    assertThat(compilation).hadWarningContaining(message).inFile(file).onLine(line);
  }

  @Test
  void shouldAcceptWhatMayWork() {
    assertThat(
            compile(
                withCalls(
                    """
                    Trace.printf('G', "%d %d %,d %c %c %5.2f %x %b%n", o, t, 1L, 'a', 65, 1f, (byte) 1, s);
                    Trace.printf('G', "%2$s %1$d %<d 100%%", Integer.valueOf(1), e);
                    Trace.printf('G', "%tF %tT %d %s", java.time.LocalDate.MIN, 1L, java.math.BigInteger.ONE, null);
                    Trace.printf('G', "%s %s %s", all);
                    Trace.printf('G', s, 1, 2);
                    Trace.printf('G', "%#s", o);
                    Trace.printf('G', "%02000000000d", 1);
                    Trace.message('G', "100%")""")))
        .succeededWithoutWarnings();
  }
}
