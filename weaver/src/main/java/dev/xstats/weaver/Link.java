package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The link class of one table. */
final class Link {
  private final String table;
  private final Map<String, Twin> bySignature = new HashMap<>();
  private final Map<String, List<Twin>> byMember = new HashMap<>();

  Link(String table, List<Twin> twins) {
    this.table = table;
    for (Twin twin : twins) {
      bySignature.put(twin.name() + twin.descriptor(), twin);
      byMember.computeIfAbsent(twin.member(), member -> new ArrayList<>()).add(twin);
    }
  }

  /** The name of the generated class. */
  String table() {
    return table;
  }

  String name() {
    return Linkage.linkClassOf(table);
  }

  boolean isEmpty() {
    return bySignature.isEmpty();
  }

  boolean isPartOfTable(String type) {
    return (type + "$").startsWith(table + "$");
  }

  @Nullable Twin twin(String name, String descriptor) {
    return isEmpty() ? null : bySignature.get(name + descriptor);
  }

  /** The twins that an annotated member calls: one, or a timer's two. */
  List<Twin> twinsFor(String memberKey) {
    return byMember.getOrDefault(memberKey, List.of());
  }

  /** Calls a twin whose own arguments are on the stack. */
  Code call(Twin twin, Position position) {
    return new Code().push(position).invokeStatic(name(), twin.name(), twin.descriptor());
  }
}
