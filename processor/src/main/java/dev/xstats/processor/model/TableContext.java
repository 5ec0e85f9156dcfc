package dev.xstats.processor.model;

/**
 * What the rest of the compilation means for a table's generated class.
 *
 * @param moduleName the table's module, empty for the unnamed one
 * @param seesRuntime whether code in that module can use the runtime
 * @param shadowsJavaLang whether the package has its own {@code String}, {@code Override} or such
 * @param hasHandWrittenClass whether a class that XStats did not generate has the generated name
 * @param earlierOwner the table that an earlier compilation generated the class for, if it still
 *     asks for that name; else this one
 */
public record TableContext(
    String moduleName,
    boolean seesRuntime,
    boolean shadowsJavaLang,
    boolean hasHandWrittenClass,
    String earlierOwner) {}
