package dev.xstats.config;

import java.util.EnumSet;
import java.util.Set;

/** The names of the settings, each with its usual default as a user would write it. */
enum Setting {
  STATSFILE("off"),
  STATSMASK("none"),
  STATSNODES("*"),
  STATSPERIOD("off"),
  BUCKETS("off"),
  TRACEFILE("off"),
  TRACEMASK("none"),
  TRACENODES("*"),
  TRACEFLUSH("no"),
  TRACELOCAL("yes"),
  PROFILEDIR("off"),
  PROFILEMASK("none"),
  PROFILEDEPTH("64"),
  PROFILEMETRICS("time"),
  PROFILETICK("off"),
  PROFILETHROTTLE("off"),
  PROFILEMETHODS("off"),
  PROFILEARGUMENTS("off"),
  CLOCK("nano"),
  TIMELINEFILE("off"),
  TIMELINEMODE("stream"),
  SLOWERTHAN("off"),
  DUMPWHEN("off"),
  ROTATESIZE("off"),
  ROTATECOUNT("10"),
  BUFFERSIZE("16M"),
  OVERFLOW("wait"),
  RANK("0"),
  SIZE("1"),
  JMX("no"),
  PRINTENV("no"),
  EXITHOOK("yes");

  /** Those that only the start of the process can choose. */
  static final Set<Setting> OF_THE_PROCESS =
      EnumSet.of(
          BUCKETS,
          TRACEFLUSH,
          TRACELOCAL,
          PROFILEMETHODS,
          PROFILEARGUMENTS,
          CLOCK,
          RANK,
          SIZE,
          JMX,
          PRINTENV,
          EXITHOOK);

  final String defaultText;

  Setting(String defaultText) {
    this.defaultText = defaultText;
  }
}
