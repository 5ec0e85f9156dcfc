package dev.xstats.processor.generate;

import com.palantir.javapoet.MethodSpec;

/** Who calls a probe: the user's source, or woven code, which adds its file and line. */
enum Caller {
  SOURCE,
  WOVEN;

  /** Adds the parameters that follow the probe's own. */
  MethodSpec.Builder endParameters(MethodSpec.Builder method, Names names) {
    if (this == SOURCE) {
      return method;
    }
    return method
        .addJavadoc("@param $L the caller's file\n", names.free("file"))
        .addJavadoc("@param $L the line in it\n", names.free("line"))
        .addParameter(String.class, names.free("file"))
        .addParameter(int.class, names.free("line"));
  }

  /** The text that passes those parameters on, after other arguments. */
  String position(Names names) {
    return this == SOURCE ? "" : ", " + names.free("file") + ", " + names.free("line");
  }
}
