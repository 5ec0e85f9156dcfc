package dev.xstats.processor.generate;

import com.palantir.javapoet.MethodSpec;

/** The three methods that are generated for one probe. */
enum MethodRole {
  /** The public method that the user's source calls. */
  PROBE,
  /** The static method that woven code calls in its place, with a file and a line. */
  ENTRY_POINT,
  /** The private method that does the work for both. Its file is null if the caller has none. */
  BODY;

  /** Adds the parameters for the file and the line, if a method in this role has them. */
  MethodSpec.Builder addPosition(MethodSpec.Builder method, Names names) {
    if (this == PROBE) {
      return method;
    }
    return method
        .addJavadoc(
            "@param $L the caller's source file$L\n",
            names.free("file"),
            this == BODY ? ", or null" : "")
        .addJavadoc("@param $L the caller's line\n", names.free("line"))
        .addParameter(String.class, names.free("file"))
        .addParameter(int.class, names.free("line"));
  }

  /** The file and the line as arguments, with which a method in this role passes them on. */
  String position(Names names) {
    return this == PROBE ? "null, 0" : names.free("file") + ", " + names.free("line");
  }
}
