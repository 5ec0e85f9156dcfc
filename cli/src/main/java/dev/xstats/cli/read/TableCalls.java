package dev.xstats.cli.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Finds the calls by which a generated class declares its table. They are in {@code
 * dev.xstats.link}, so they keep their meaning in every release, and their arguments are constants.
 */
final class TableCalls {
  /**
   * The end of the name of {@code dev.xstats.link.Table}, since a jar may have relocated the
   * runtime.
   */
  private static final String TABLE = "/link/Table";

  private static final String CONSTRUCTOR =
      "(ILjava/lang/String;Ljava/lang/String;Ljava/lang/String;)V";

  /** The generated method that stands for {@code Table.gauge}, which old runtimes lack. */
  private static final String GAUGE = "gauge";

  /** Stands for the annotation that has a row's Javadoc, as a call with the row and the text. */
  static final String SUMMARY = "summary";

  private static final int MAJOR_VERSION_AT = 6;

  /** A call of a method of {@code Table}; an argument that is no constant is null. */
  record Call(String method, List<@Nullable Object> arguments) {
    String text(int index) {
      return argument(index, String.class);
    }

    int number(int index) {
      return argument(index, Integer.class);
    }

    char letter(int index) {
      return (char) number(index);
    }

    boolean isTrue(int index) {
      return number(index) != 0;
    }

    private <T> T argument(int index, Class<T> type) {
      Object value = index < arguments.size() ? arguments.get(index) : null;
      if (value == null || !type.isInstance(value)) {
        throw new IllegalArgumentException("it does not call Table." + method + " with constants");
      }
      return type.cast(value);
    }
  }

  private TableCalls() {}

  /** The calls of the class's initialiser, the constructor's first; none if it is no table. */
  static List<Call> in(byte[] classFile) throws AnalyzerException {
    String content = new String(classFile, ISO_8859_1);
    if (!content.contains(TABLE) || !content.contains(CONSTRUCTOR)) {
      return List.of();
    }
    // ASM refuses a version newer than it knows, though generated code uses nothing new.
    classFile[MAJOR_VERSION_AT] = 0;
    classFile[MAJOR_VERSION_AT + 1] = Opcodes.V17;
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    List<Call> calls = new ArrayList<>();
    for (MethodNode method : type.methods) {
      if (method.name.equals("<clinit>")) {
        collect(type, method, calls);
      }
    }
    for (FieldNode field : type.fields) {
      for (AnnotationNode mark :
          Objects.requireNonNullElse(field.invisibleAnnotations, List.<AnnotationNode>of())) {
        if (!calls.isEmpty() && mark.desc.endsWith("/link/Summary;") && mark.values != null) {
          calls.add(new Call(SUMMARY, Arrays.asList(field.name, mark.values.get(1))));
        }
      }
    }
    return calls;
  }

  /**
   * Collects a method's calls of {@code Table}. From the initialiser it follows calls of the
   * class's own methods, which give rows' options.
   */
  private static void collect(ClassNode type, MethodNode method, List<Call> calls)
      throws AnalyzerException {
    Frame<SourceValue>[] frames =
        new Analyzer<>(new SourceInterpreter()).analyze(type.name, method);
    Set<String> followed = new HashSet<>();
    for (int i = 0; i < frames.length; i++) {
      if (!(method.instructions.get(i) instanceof MethodInsnNode call) || frames[i] == null) {
        continue;
      }
      boolean isOwn = call.owner.equals(type.name);
      if (call.owner.endsWith(TABLE) || (isOwn && call.name.equals(GAUGE))) {
        if (!calls.isEmpty() || (call.name + call.desc).equals("<init>" + CONSTRUCTOR)) {
          calls.add(new Call(call.name, arguments(call, frames[i])));
        }
      } else if (isOwn && method.name.equals("<clinit>") && followed.add(call.name + call.desc)) {
        for (MethodNode helper : type.methods) {
          if (helper.name.equals(call.name) && helper.desc.equals(call.desc)) {
            collect(type, helper, calls);
          }
        }
      }
    }
  }

  private static List<@Nullable Object> arguments(MethodInsnNode call, Frame<SourceValue> frame) {
    List<@Nullable Object> arguments = new ArrayList<>();
    int top = frame.getStackSize();
    for (int at = top - Type.getArgumentCount(call.desc); at < top; at++) {
      Set<AbstractInsnNode> sources = frame.getStack(at).insns;
      arguments.add(sources.size() == 1 ? constant(sources.iterator().next()) : null);
    }
    return arguments;
  }

  private static @Nullable Object constant(AbstractInsnNode source) {
    int opcode = source.getOpcode();
    if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
      return opcode - Opcodes.ICONST_0;
    }
    if (opcode == Opcodes.BIPUSH || opcode == Opcodes.SIPUSH) {
      return ((IntInsnNode) source).operand;
    }
    return source instanceof LdcInsnNode load ? load.cst : null;
  }
}
