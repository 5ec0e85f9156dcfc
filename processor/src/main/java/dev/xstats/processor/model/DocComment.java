package dev.xstats.processor.model;

/** A doc comment without its delimiters; empty if there is none. */
public record DocComment(String text, boolean isMarkdown) {}
