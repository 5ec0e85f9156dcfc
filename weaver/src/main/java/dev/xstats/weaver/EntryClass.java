package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table's nested class {@code XStatsLink}, whose static methods woven code calls. */
final class EntryClass {
  private final String table;
  private final Map<String, EntryPoint> bySignature = new HashMap<>();
  private final Map<String, List<EntryPoint>> byMember = new HashMap<>();

  EntryClass(String table, List<EntryPoint> entryPoints) {
    this.table = table;
    for (EntryPoint entryPoint : entryPoints) {
      bySignature.put(entryPoint.name() + entryPoint.descriptor(), entryPoint);
      byMember.computeIfAbsent(entryPoint.member(), member -> new ArrayList<>()).add(entryPoint);
    }
  }

  /** The name of the table's generated class, in which this one is nested. */
  String table() {
    return table;
  }

  String name() {
    return WovenNames.entryClassOf(table);
  }

  boolean isEmpty() {
    return bySignature.isEmpty();
  }

  boolean isPartOfTable(String type) {
    return (type + "$").startsWith(table + "$");
  }

  @Nullable EntryPoint entryPoint(String name, String descriptor) {
    return isEmpty() ? null : bySignature.get(name + descriptor);
  }

  /** The entry points that an annotated member calls: two for a timer or a gauge, else one. */
  List<EntryPoint> entryPointsFor(String memberKey) {
    return byMember.getOrDefault(memberKey, List.of());
  }

  /**
   * What a handler around a call of this class catches. A class of link level 2 gives no warning if
   * the runtime is missing.
   */
  ProbeHandler.Catches catches() {
    return isOfLevel2() ? ProbeHandler.Catches.FULL_HEAP : ProbeHandler.Catches.ANY_LOAD_FAILURE;
  }

  boolean isOfLevel2() {
    return !bySignature.containsKey(WovenNames.READY_TEST + "()Z");
  }

  /** Calls an entry point whose own arguments are on the stack. */
  Code call(EntryPoint entryPoint, Position position) {
    return new Code()
        .push(position)
        .invokeStatic(name(), entryPoint.name(), entryPoint.descriptor());
  }
}
