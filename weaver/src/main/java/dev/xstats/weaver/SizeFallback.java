package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/**
 * Weaves a class again, with no source lines in the method concerned, as long as one of its methods
 * passes a limit that it was within: the JVM's 64 KB, or the 8,000 bytes above which HotSpot only
 * interprets.
 */
final class SizeFallback {
  private static final int LARGEST_COMPILED = 8000;
  private static final String CONSEQUENCE =
      ", so it gets only what its annotations ask for, and no source lines; split the method";

  private final byte[] classFile;
  private final WeavingContext context;
  private final Map<String, Finding> minimallyWoven = new LinkedHashMap<>();

  SizeFallback(byte[] classFile, WeavingContext context) {
    this.classFile = classFile;
    this.context = context;
  }

  Woven weave() throws CannotWeaveException {
    while (true) {
      ClassWeaving attempt = new ClassWeaving(classFile, context);
      try {
        byte[] woven = attempt.weave(minimallyWoven.keySet());
        if (woven == null || !needsAnotherAttempt(attempt, woven)) {
          List<Finding> findings = new ArrayList<>(attempt.findings());
          findings.addAll(minimallyWoven.values());
          return new Woven(woven, attempt.companions(), findings);
        }
      } catch (MethodTooLargeException e) {
        String key = e.getMethodName() + e.getDescriptor();
        MethodNode method = attempt.method(key);
        String problem = "this method would pass the JVM's limit of 64 KB";
        Finding finding = Finding.on(method, Finding.Kind.TOO_LARGE, problem + CONSEQUENCE);
        if (minimallyWoven.put(key, finding) != null) {
          throw new CannotWeaveException(
              method, problem + "; split it, or move its annotations to a smaller one");
        }
      }
    }
  }

  private boolean needsAnotherAttempt(ClassWeaving attempt, byte[] woven) {
    Set<String> outgrown = tooLargeToCompile(woven);
    if (!outgrown.isEmpty()) {
      outgrown.removeAll(tooLargeToCompile(classFile));
    }
    boolean isSettled = minimallyWoven.keySet().containsAll(outgrown);
    for (String key : outgrown) {
      MethodNode method = attempt.method(key);
      String limit = " the 8,000 bytes above which the JIT does not compile";
      minimallyWoven.put(
          key,
          isSettled
              ? Finding.on(
                  method,
                  Finding.Kind.TOO_LARGE,
                  "its annotations take this method past" + limit + "; split the method")
              : Finding.on(
                  method, Finding.Kind.KEPT_SMALL, "this method would pass" + limit + CONSEQUENCE));
    }
    return !isSettled;
  }

  private static Set<String> tooLargeToCompile(byte[] classFile) {
    return classFile.length > LARGEST_COMPILED
        ? new Measurer(classFile).measure()
        : new TreeSet<>();
  }

  private static final class Measurer extends ClassReader {
    private final Set<String> tooLarge = new TreeSet<>();
    private String method = "";

    Measurer(byte[] classFile) {
      super(classFile);
    }

    Set<String> measure() {
      accept(
          new ClassVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
              method = name + descriptor;
              return name.equals("<clinit>") ? null : new MethodVisitor(Opcodes.ASM9) {};
            }
          },
          SKIP_DEBUG | SKIP_FRAMES);
      return tooLarge;
    }

    /** The last instruction is one byte long, or a jump of three. */
    @Override
    protected void readBytecodeInstructionOffset(int offset) {
      if (offset + 3 > LARGEST_COMPILED) {
        tooLarge.add(method);
      }
    }
  }
}
