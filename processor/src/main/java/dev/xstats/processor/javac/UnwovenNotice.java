package dev.xstats.processor.javac;

import dev.xstats.processor.check.Tag;
import javax.annotation.processing.Messager;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/**
 * Tells of a class whose rows or regions will not be recorded, because this compilation does not
 * weave.
 */
record UnwovenNotice(Messager messager, boolean isWanted, boolean isPossible) {
  void printIfDue(TypeElement type) {
    if (!isWanted) {
      print(Diagnostic.Kind.NOTE, type, "-Axstats.weave is false; remove that option");
    } else if (!isPossible) {
      print(
          Diagnostic.Kind.WARNING,
          type,
          "this compiler does not let XStats weave; build with javac through Maven or Gradle");
    }
  }

  private void print(Diagnostic.Kind kind, TypeElement type, String causeAndFix) {
    messager.printMessage(
        kind,
        Tag.NOT_WOVEN.message(
            "The annotated methods of %s will not be recorded because %s, or run xstats weave on the compiled classes",
            type, causeAndFix),
        type);
  }
}
