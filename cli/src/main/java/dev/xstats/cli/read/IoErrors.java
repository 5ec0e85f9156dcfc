package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Words an I/O failure for the user. */
public final class IoErrors {
  private IoErrors() {}

  /** The failure as bad input at {@code place}, a file name with or without a line. */
  public static BadInputException at(Object place, IOException failure) {
    return new BadInputException(place + ": " + reason(failure), failure);
  }

  private static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason =
        failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
    return reason == null ? "input or output failed" : reason;
  }
}
