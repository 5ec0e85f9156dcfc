package dev.xstats.weaver;

import java.util.function.Predicate;

/**
 * How to weave a class in a running JVM.
 *
 * @param link the class that stands for the {@code Profiling} of the runtime that it will call
 * @param withArguments those of the profiled methods that pass their arguments on
 * @param isSecret tests the name of a parameter, which is then left out
 */
public record LoadedClassOptions(
    String link, Selection withArguments, Predicate<String> isSecret) {}
