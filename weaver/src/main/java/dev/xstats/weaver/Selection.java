package dev.xstats.weaver;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The methods to profile although they have no annotation.
 *
 * @param classes tests a binary name, such as {@code com.acme.Outer$Inner}
 * @param methods is asked about each method of those classes
 */
public record Selection(Predicate<String> classes, Methods methods) {
  /** Picks among a class's methods. */
  @FunctionalInterface
  public interface Methods {
    /** Whether to profile a method; a trivial one does too little to be worth timing. */
    boolean include(String className, String name, boolean isTrivial);
  }

  /** Selects nothing, so that only annotated methods are profiled. */
  public static final Selection NONE = new Selection(name -> false, (type, name, trivial) -> false);

  private static final int LONGEST_TRIVIAL = 12;

  /** Whether a class is selected. XStats' own never are, since they do the recording. */
  public boolean mayInclude(String internalName) {
    return classes.test(internalName.replace('/', '.'))
        && !WovenNames.isCompanion(internalName)
        && !WovenNames.RUNTIME_CLASS.matcher(internalName).matches();
  }

  boolean includes(String internalName, MethodNode method) {
    return methods.include(internalName.replace('/', '.'), method.name, isTrivial(method));
  }

  /** Whether a method has no loop, and either calls nothing or is only a few instructions long. */
  private static boolean isTrivial(MethodNode method) {
    Set<LabelNode> passed = new HashSet<>();
    int instructions = 0;
    boolean calls = false;
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof LabelNode label) {
        passed.add(label);
      } else if (FrameAnalysis.targetsOf(node).stream().anyMatch(passed::contains)) {
        return false;
      }
      instructions += Code.isReal(node) ? 1 : 0;
      calls |=
          node instanceof MethodInsnNode call
              && !(call.owner.equals("java/lang/Object") && call.name.equals("<init>"));
    }
    return !calls || instructions <= LONGEST_TRIVIAL;
  }
}
