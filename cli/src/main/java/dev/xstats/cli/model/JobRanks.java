package dev.xstats.cli.model;

/**
 * Which ranks of a job were read.
 *
 * @param firstFile stands for them all in messages
 * @param unfinished the ranks whose reports were written while they ran
 */
public record JobRanks(
    String firstFile, String program, int size, int reports, RankSet missing, RankSet unfinished) {}
