package dev.xstats.processor.model;

import java.util.Set;

/** The names that generated code relies on, which reading and checking need to know too. */
public final class GeneratedCode {
  /** The only package of the runtime that generated code calls. */
  public static final String LINK_PACKAGE = "dev.xstats.link";

  /** The type of a private field in every working generated class. */
  public static final String TABLE_TYPE = LINK_PACKAGE + ".Table";

  /** The annotation of every generated class that can be woven against. */
  public static final String MARK = LINK_PACKAGE + ".Weavable";

  /** A type that only runtimes of the link level of today's generated code have. */
  public static final String NEWEST_TYPE = LINK_PACKAGE + ".Guard";

  /** The name of a private field in every placeholder class. */
  public static final String PLACEHOLDER_FIELD = "XSTATS_PLACEHOLDER";

  /** The nested class of a table's instances. */
  public static final String INSTANCE_CLASS = "Instance";

  /** The types that generated code uses without an import. */
  public static final Set<String> JAVA_LANG_TYPES =
      Set.of(
          "Appendable",
          "AutoCloseable",
          "Deprecated",
          "Enum",
          "Class",
          "LinkageError",
          "Object",
          "OutOfMemoryError",
          "Override",
          "RuntimeException",
          "String",
          "SuppressWarnings",
          "System",
          "Throwable");

  /** The {@link #JAVA_LANG_TYPES} that a generated class may itself be named after. */
  public static final Set<String> QUALIFIED_IF_HIDDEN =
      Set.of(
          "AutoCloseable",
          "Class",
          "Enum",
          "LinkageError",
          "OutOfMemoryError",
          "RuntimeException",
          "System",
          "Throwable");

  /** The types that generated code imports. */
  public static final Set<String> IMPORTED_TYPES =
      Set.of("MutableCallSite", "StatRow", "Table", "ThreadCell", "ValueCell");

  private GeneratedCode() {}
}
