package dev.xstats.model;

import java.util.List;

/**
 * How a run stood when its tables were read.
 *
 * @param runNanos the time since XStats started
 * @param periodNanos the time that the figures cover, which is shorter after a reset
 * @param lostEvents how many events probes have failed to record since the start
 * @param notes the lines of the program's dump callbacks
 * @param taskProfilers those that were running, and the last figures of the latest that had stopped
 * @param openCalls thread by thread, each call after its caller
 */
public record RunState(
    long epochMillis,
    long runNanos,
    long periodNanos,
    String statsMask,
    String traceMask,
    long droppedEvents,
    long lostEvents,
    List<SettingValue> settings,
    List<String> notes,
    List<TaskReading> taskProfilers,
    List<OpenCall> openCalls) {}
