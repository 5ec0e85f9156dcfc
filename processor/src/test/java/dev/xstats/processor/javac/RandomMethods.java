package dev.xstats.processor.javac;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the source of methods with tangled control flow, and probes all through it. */
final class RandomMethods {
  /** What they use: a log of their effects, a callee and a table. */
  static final String WORLD =
      """
      class World {
        static final StringBuilder LOG = new StringBuilder();
        static int field;
        final long value;
        World(long value) { this.value = value; }
        static int log(long value) { LOG.append(value).append(' '); return (int) value; }
        static int pure(java.util.function.IntSupplier supplier) { return supplier.getAsInt(); }
        @CallerLine static int call(int n) { NetStats.countGet(); return log(100 / (n % 7)); }
        @CallerLine long wide(long n) { return log(value + n); }
      }
      @StatsTable enum Net {
        @Counter(category = 'A') GET,
        @IntVal(category = 'P', peer = true) PUT,
        @TimeVal(category = 'S') WAIT
      }
      """;

  private static final int DEEPEST = 3;

  private final Random random;
  private int names;

  /** The variable that the code may assign to; a lambda has its own. */
  private String variable = "x";

  private boolean inLoop;
  private boolean mayReturn = true;

  RandomMethods(long seed) {
    random = new Random(seed);
  }

  /**
   * A class whose method {@code mN} has the rows {@code CN}, {@code TN}, {@code AN}, {@code RN}.
   */
  String type(String name, int methods) {
    StringBuilder text =
        new StringBuilder(
            "import dev.xstats.Trace; @Profiled class " + name + " extends World {\n");
    text.append("@TimeVal ").append(name).append("(int k) {\n");
    text.append("super(k > 2 ? World.call(k) : new World(World.call(k + 1)).value); int x = k;\n");
    mayReturn = false;
    text.append(block(1)).append("}\n");
    mayReturn = true;
    for (int i = 0; i < methods; i++) {
      text.append(
          "@Counter(name = \"C%1$d\") @TimeVal(category = 'S', name = \"T%1$d\") @IntVal(category = 'P', name = \"R%1$d\")\n%2$s %3$s m%1$d(long pad, @IntVal(name = \"A%1$d\") int k) { int x = k;\n%4$s %5$s return x; }\n"
              .formatted(
                  i,
                  pick("static", "", "synchronized", "private"),
                  pick("int", "long"),
                  block(0),
                  block(0)));
    }
    return text.append("}\n").toString();
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String fresh() {
    return "v" + names++;
  }

  private String block(int depth) {
    return IntStream.range(0, 1 + random.nextInt(3))
        .mapToObj(
            i -> depth >= DEEPEST || random.nextInt(5) < 2 ? simple(depth) : compound(depth + 1))
        .collect(Collectors.joining(pick(" ", "\n"), "{ ", " }"));
  }

  private String compound(int depth) {
    String name = fresh();
    return switch (random.nextInt(11)) {
      case 0 -> "if (" + condition() + ") " + block(depth) + " else " + block(depth);
      case 1 -> "for (int %1$s = 0; %1$s < 3; %1$s++) ".formatted(name) + loopBody(depth);
      case 2 -> "{ long %1$s = 0; do %2$s while (++%1$s < 2); }".formatted(name, loopBody(depth));
      case 3 -> "try " + block(depth) + " catch (RuntimeException " + name + ") " + block(depth);
      case 4 -> "try " + block(depth) + " finally " + block(DEEPEST);
      case 5 -> "synchronized (World.LOG) " + block(depth);
      case 6 ->
          "switch (%s %% 3) { case 0: %s case 1: %s break; default: %s }"
              .formatted(variable, block(depth), block(DEEPEST), block(DEEPEST));
      case 7 ->
          "{ long %1$s = NetStats.startWait(); try %2$s finally { NetStats.stopWait(%1$s); } }"
              .formatted(name, block(depth));
      case 8 -> variable + " += " + lambda(depth) + ";";
      case 9 -> "World.log(" + switchExpression(depth) + ");";
      // With operands waiting, javac 17 mishandles try and synchronized in a switch.
      default -> "World.log(1L + new World(" + switchExpression(DEEPEST) + ").value);";
    };
  }

  private String switchExpression(int depth) {
    return "switch (%1$s & 1) { case 0 -> { %2$s yield %1$s; } default -> %3$s; }"
        .formatted(variable, enclosed(variable, depth), value());
  }

  private String loopBody(int depth) {
    boolean outer = inLoop;
    inLoop = true;
    String body = block(depth);
    inLoop = outer;
    return body;
  }

  private String lambda(int depth) {
    String own = fresh();
    return "World.pure(() -> { int %1$s = k; %2$s return %1$s; })"
        .formatted(own, enclosed(own, depth));
  }

  /** A block that nothing but an exception may jump out of. */
  private String enclosed(String ownVariable, int depth) {
    String outerVariable = variable;
    boolean outerLoop = inLoop;
    boolean outerReturn = mayReturn;
    variable = ownVariable;
    inLoop = false;
    mayReturn = false;
    String body = block(depth);
    variable = outerVariable;
    inLoop = outerLoop;
    mayReturn = outerReturn;
    return body;
  }

  private String simple(int depth) {
    return switch (random.nextInt(14)) {
      case 0, 1 -> variable + " = " + value() + ";";
      case 2 -> "NetStats.countGet(" + pick("", "1", variable + " & 7") + ");";
      case 3 -> "NetStats.recordPut(" + value() + pick("", ", " + value(), ", 2") + ");";
      case 4 -> "NetStats.stopWait(NetStats.startWait());";
      case 5, 6 ->
          pick("Trace.printf(", "NetStats.trace(")
              + letter()
              + ", \"%s %s\", "
              + argument()
              + ", "
              + argument()
              + ");";
      case 7 ->
          "Trace.message("
              + letter()
              + ", "
              + pick("\"text\"", "new String(k > 1 ? \"a\" : \"b\")", "\"x\" + " + argument())
              + ");";
      case 8 -> "if (Trace.enabled(" + letter() + ")) NetStats.countGet();";
      case 9 -> "if (" + condition() + ") throw new IllegalStateException(\"at " + fresh() + "\");";
      case 10 ->
          "if ("
              + condition()
              + ") "
              + (mayReturn && depth > 0 ? "return " + value() : "World.log(0)")
              + ";";
      case 11 ->
          "if (" + condition() + ") " + (inLoop ? pick("break", "continue") : "World.log(1)") + ";";
      case 12 -> "Trace.printf(" + letter() + ", " + pick("\"\"", "k > 3 ? \"a\" : \"b\"") + ");";
      default -> "World.log(" + variable + ");";
    };
  }

  private String condition() {
    return "(" + variable + " + " + random.nextInt(5) + ") % 5 == 0";
  }

  private String letter() {
    return pick(
        "'G'",
        "'X'",
        "'g'",
        "k > 2 ? 'G' : 'X'",
        "(char) ('A' + k)",
        "(char) ('A' + World.log(k))");
  }

  /** A value whose effects must happen in every build. */
  private String value() {
    return pick(
        variable,
        variable + " * 3 + 1",
        variable + "++",
        "World.log(" + variable + ")",
        "World.call(" + variable + ")",
        "(int) (2L + new World(World.call(k)).wide(" + variable + "))",
        "(" + condition() + " ? World.call(k) : 4)");
  }

  /** An argument of a message: it has no effect, or one that makes the weaver keep it. */
  private String argument() {
    return pick(
        variable,
        "1.5",
        "(" + variable + " > 2 && k < 5 ? 1L : null)",
        "new World(k > 1 ? 1 : 2).value",
        "World.pure(() -> World.pure(() -> k))",
        "new int[] {k, " + variable + "}.length",
        "Trace.enabled('G')",
        "NetStats.startWait()",
        "("
            + pick("++" + variable, variable + " += 2", "World.field++", "(new int[2])[1] = k")
            + ")",
        "(switch (k) { case 1 -> " + variable + " = 7; default -> 0; })");
  }
}
