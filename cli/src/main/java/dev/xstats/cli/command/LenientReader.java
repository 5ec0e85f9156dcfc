package dev.xstats.cli.command;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Notices;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads those of a set of files that can be read, and lists the others for the page. */
final class LenientReader {
  /** One pass over a set of files, which adds them up. */
  record Pass<F, R>(Consumer<F> add, Supplier<R> finish) {}

  /** A result, and the files that it came from. */
  record Merged<F, R>(List<F> files, R result) {}

  private final Notices console;
  private final List<String> unreadable = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  LenientReader(Notices console) {
    this.console = console;
  }

  /** Notes a message that names a file and says what is wrong with it. */
  void leaveOut(String message) {
    unreadable.add(message);
    console.add("left out " + message);
  }

  void leaveOut(Object file, BadInputException failure) {
    String message = String.valueOf(failure.getMessage());
    leaveOut(message.startsWith(file + ":") ? message : file + ": " + message);
  }

  void warn(String message) {
    warnings.add(message);
    console.add(message);
  }

  /**
   * Notes what the page does not show. That is no fault of the run, so it is not printed on the
   * console.
   */
  void noteLimit(String message) {
    warnings.add(message);
  }

  /**
   * Adds up the files that can be read; null if there are none. A file that fails half way has left
   * some of its figures in the sums, so after a failure the others are read again.
   */
  <F, R> @Nullable Merged<F, R> read(List<F> files, Function<Notices, Pass<F, R>> passes) {
    List<F> left = files;
    while (!left.isEmpty()) {
      List<String> notices = new ArrayList<>();
      Pass<F, R> pass = passes.apply(notices::add);
      List<F> readable = keepReadable(left, pass.add());
      if (readable.size() == left.size()) {
        R result = pass.finish().get();
        notices.forEach(this::warn);
        return new Merged<>(readable, result);
      }
      left = readable;
    }
    return null;
  }

  /** The files on which an action succeeds. The others are left out. */
  <F> List<F> keepReadable(List<F> files, Consumer<F> action) {
    List<F> readable = new ArrayList<>();
    for (F file : files) {
      try {
        action.accept(file);
        readable.add(file);
      } catch (BadInputException e) {
        leaveOut(Objects.requireNonNull(file), e);
      }
    }
    return readable;
  }

  List<String> unreadable() {
    return unreadable;
  }

  List<String> warnings() {
    return warnings;
  }
}
