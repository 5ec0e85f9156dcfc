package dev.xstats.cli.model;

/**
 * A message from its send to one receive. Threads are given by their indexes.
 *
 * @param waited for how long the receiver had been waiting, if this message ended that wait; else 0
 */
public record Delivery(
    int sender, long sent, int receiver, long received, long waited, long bytes) {}
