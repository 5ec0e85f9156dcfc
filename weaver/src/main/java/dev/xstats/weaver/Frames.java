package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** Lists of types as expanded frames hold them, where a long or a double is one entry. */
final class Frames {
  private Frames() {}

  static int size(Object type) {
    return Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type) ? 2 : 1;
  }

  /** The locals with more at a slot that lies past all of them. */
  static List<Object> withLocals(List<Object> locals, int slot, List<Object> more) {
    if (more.isEmpty()) {
      return locals; // Padding alone could reach past the method's last local.
    }
    List<Object> all = new ArrayList<>(locals);
    int used = locals.stream().mapToInt(Frames::size).sum();
    all.addAll(Collections.nCopies(slot - used, Opcodes.TOP));
    all.addAll(more);
    return all;
  }
}
