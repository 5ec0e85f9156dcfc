package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Recognises the exported types of the runtime in a class file. */
final class RuntimeTypes {
  private static final String NAME = "dev/xstats/(?:link/)?[\\w$]+";
  private static final Pattern INTERNAL_NAME = Pattern.compile(NAME);

  /** Matches one in a descriptor or a signature. */
  static final Pattern DESCRIPTOR = Pattern.compile("(?<!\\[)L(" + NAME + ");");

  private static final Pattern MENTION = Pattern.compile("L(" + NAME + ")[;<]");

  private RuntimeTypes() {}

  static boolean includes(String internalName) {
    return INTERNAL_NAME.matcher(internalName).matches();
  }

  /** The declarations that name one, and so make reflection fail where there is no runtime. */
  static List<Finding> inDeclarationsOf(ClassNode type) {
    List<Finding> findings = new ArrayList<>();
    firstIn("L" + String.join(";L", type.interfaces) + ";", type.signature)
        .ifPresent(name -> findings.add(finding("", 0, "this class", name)));
    for (FieldNode field : type.fields) {
      firstIn(field.desc, field.signature)
          .ifPresent(name -> findings.add(finding(field.name, 0, "the field " + field.name, name)));
    }
    for (MethodNode method : type.methods) {
      boolean isLambda = method.name.startsWith("lambda$");
      // A bridge or an accessor only repeats another declaration.
      if (isLambda || !Code.has(method.access, Opcodes.ACC_SYNTHETIC)) {
        String what = isLambda ? "a lambda here, or what it captures," : "this signature";
        firstIn(method.desc, method.signature)
            .ifPresent(
                name -> findings.add(finding(method.name, Code.firstLine(method), what, name)));
      }
    }
    return findings;
  }

  private static Optional<String> firstIn(String descriptor, @Nullable String signature) {
    return Stream.concat(Stream.of(descriptor), Stream.ofNullable(signature))
        .flatMap(text -> MENTION.matcher(text).results())
        .map((MatchResult mention) -> mention.group(1).replace('/', '.').replace('$', '.'))
        .findFirst();
  }

  private static Finding finding(String member, int line, String what, String type) {
    return new Finding(
        Finding.Kind.NEEDS_RUNTIME,
        member,
        line,
        what
            + " names "
            + type
            + ", so reflection on the class fails where there is no runtime; use a generated type,"
            + " or move it to a private nested class under @SuppressWarnings(\"xstats\")");
  }
}
