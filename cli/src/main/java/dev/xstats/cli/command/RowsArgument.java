package dev.xstats.cli.command;

import java.io.File;
import java.util.Arrays;
import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** Lets {@code --rows} go without names, yet not take the first input file for one. */
final class RowsArgument implements IParameterPreprocessor {
  static final String ALL = "*";

  @Override
  @SuppressWarnings("JdkObsolete") // The signature is picocli's.
  public boolean preprocess(
      Stack<String> args, CommandSpec command, ArgSpec option, Map<String, Object> info) {
    boolean attached = "=".equals(info.get("separator"));
    if (!attached && (args.isEmpty() || !isListOfNames(args.peek()))) {
      args.push(ALL);
    }
    return false;
  }

  static boolean isName(String word) {
    return !word.isEmpty()
        && Character.isJavaIdentifierStart(word.codePointAt(0))
        && word.codePoints().allMatch(Character::isJavaIdentifierPart);
  }

  private static boolean isListOfNames(String argument) {
    return Arrays.stream(argument.split(",", -1)).allMatch(RowsArgument::isName)
        && !new File(argument).exists();
  }
}
