package dev.xstats.event;

import dev.xstats.host.Headroom;
import java.util.Formattable;
import org.jspecify.annotations.Nullable;

/** Knows which enum constants {@code %s} shows by name, with no call of the program's code. */
final class EnumNames extends ClassValue<Boolean> {
  /** Made when there is room, since its first use initialises classes of the JDK. */
  private static volatile @Nullable EnumNames known;

  private EnumNames() {}

  /** False too if there is no room to find out. */
  @SuppressWarnings("GetClassOnEnum") // A constant with a body may have its own toString.
  static boolean showsItsName(Enum<?> constant) {
    try {
      EnumNames names = known;
      if (names != null) {
        return names.get(constant.getClass());
      }
      Headroom.require();
      names = new EnumNames();
      boolean showsItsName = names.get(constant.getClass());
      known = names;
      return showsItsName;
    } catch (VirtualMachineError noRoom) {
      return false;
    }
  }

  @Override
  protected Boolean computeValue(Class<?> type) {
    Headroom.require();
    try {
      return !Formattable.class.isAssignableFrom(type)
          && type.getMethod("toString").getDeclaringClass() == Enum.class;
    } catch (NoSuchMethodException | LinkageError | RuntimeException cannotTell) {
      return false;
    }
  }
}
