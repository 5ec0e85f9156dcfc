package dev.xstats.config;

/** The names of the settings, each with its usual default as a user would write it. */
enum Setting {
  STATSFILE("off"),
  STATSMASK("none"),
  STATSNODES("*"),
  STATSPERIOD("off"),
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
  CLOCK("nano"),
  TIMELINEFILE("off"),
  TIMELINEMODE("stream"),
  BUFFERSIZE("16M"),
  OVERFLOW("wait"),
  RANK("0"),
  SIZE("1"),
  JMX("no"),
  PRINTENV("no"),
  EXITHOOK("yes");

  final String defaultText;

  Setting(String defaultText) {
    this.defaultText = defaultText;
  }
}
