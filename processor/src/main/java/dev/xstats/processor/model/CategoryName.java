package dev.xstats.processor.model;

/** One {@code StatCategory} annotation. */
public record CategoryName(Located<Character> letter, Located<String> name, Site site) {}
