package dev.xstats.cli.model;

/** What an identity line says: this thread has a number in a job of so many ranks. */
public record Identity(Dialect dialect, ThreadId thread, long number, String job, long jobSize) {}
