package dev.xstats.it.programs;

import dev.xstats.XStats;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/**
 * Makes the first call of each kind of woven probe in the trouble that the argument names. After
 * each trial it prints what one more call of every kind adds to the rows, and the calls in flight.
 */
public final class FirstUse {
  private static final String SUBJECT = FirstUse.class.getPackageName() + ".FirstCalls";
  private static final List<String> SUFFIXES =
      List.of("", "$XStatsRegions", "Stats", "Stats$XStatsLink", "Stats$Cell", "Stats$CellFactory");
  private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();

  private static Object[] ballast;

  private FirstUse() {}

  public static void main(String[] args) throws Exception {
    for (String suffix : SUFFIXES) {
      String file = "/" + SUBJECT.replace('.', '/') + suffix + ".class";
      try (InputStream in = FirstUse.class.getResourceAsStream(file)) {
        CLASS_FILES.put(SUBJECT + suffix, in.readAllBytes());
      }
    }
    XStats.setStatsMask("all");
    // The trials are about the generated classes, so the runtime starts in peace.
    report(new Loader().subject());
    switch (args[0]) {
      case "stack" -> {
        for (int kind = 0; kind < FirstCalls.KINDS; kind++) {
          report(callAtEachDepth(new Loader().subject(), kind));
        }
      }
      case "heap" -> callAsTheHeapEmpties();
      default -> {
        for (int kind = 0; kind < FirstCalls.KINDS; kind++) {
          failEachLoad(kind);
        }
      }
    }
  }

  private static void call(IntUnaryOperator subject, int kind) {
    if (subject.applyAsInt(kind) != kind) {
      throw new AssertionError("wrong result");
    }
  }

  @SuppressWarnings("InfiniteRecursion")
  private static IntUnaryOperator callAtEachDepth(IntUnaryOperator subject, int kind) {
    try {
      callAtEachDepth(subject, kind);
    } catch (StackOverflowError deepest) {
      // The calls start here.
    }
    try {
      call(subject, kind);
    } catch (StackOverflowError allowed) {
      // Any call may throw it.
    }
    return subject;
  }

  /** The steps grow, and all kinds share them, since each failure costs full collections. */
  private static void callAsTheHeapEmpties() throws ReflectiveOperationException {
    IntUnaryOperator[] subjects = new IntUnaryOperator[FirstCalls.KINDS];
    for (int kind = 0; kind < subjects.length; kind++) {
      subjects[kind] = new Loader().subject();
    }
    byte[][] reserve = new byte[7][];
    for (int i = 0; i < reserve.length; i++) {
      reserve[i] = new byte[512 << (2 * i)];
    }
    fillHeap();
    for (int i = 0; i < reserve.length; i++) {
      for (int kind = 0; kind < subjects.length; kind++) {
        call(subjects[kind], kind);
      }
      reserve[i] = null;
    }
    ballast = null;
    for (IntUnaryOperator subject : subjects) {
      report(subject);
    }
  }

  private static void fillHeap() {
    ballast = Ballast.ofBytes();
    for (int size = 1 << 18; size > 0; size /= 16) {
      try {
        while (true) {
          Object[] more = new Object[size];
          more[0] = ballast;
          ballast = more;
        }
      } catch (OutOfMemoryError full) {
        // Smaller pieces may still fit.
      }
    }
  }

  /** The heap can also run out after a check has found room. */
  private static void failEachLoad(int kind) throws ReflectiveOperationException {
    for (String suffix : SUFFIXES.subList(1, SUFFIXES.size())) {
      Loader loader = new Loader();
      IntUnaryOperator subject = loader.subject();
      loader.failing = SUBJECT + suffix;
      call(subject, kind);
      loader.failing = "";
      report(subject);
    }
  }

  private static void report(IntUnaryOperator subject) {
    Supplier<?> figures = (Supplier<?>) subject;
    long[] before = (long[]) figures.get();
    for (int kind = 0; kind < FirstCalls.KINDS; kind++) {
      call(subject, kind);
    }
    long[] after = (long[]) figures.get();
    for (int row = 0; row < after.length - 1; row++) {
      after[row] -= before[row];
    }
    System.out.println(Arrays.toString(after));
  }

  /** Defines its own copy of {@link FirstCalls} and of the classes generated for it. */
  private static final class Loader extends ClassLoader {
    String failing = "";

    IntUnaryOperator subject() throws ReflectiveOperationException {
      return (IntUnaryOperator) loadClass(SUBJECT).getConstructor().newInstance();
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] classFile = CLASS_FILES.get(name);
      if (classFile == null) {
        return super.loadClass(name, resolve);
      }
      if (name.equals(failing)) {
        throw new OutOfMemoryError("for " + name);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, classFile, 0, classFile.length);
    }
  }
}
