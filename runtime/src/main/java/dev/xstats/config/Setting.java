package dev.xstats.config;

/** The names of the settings. */
enum Setting {
  STATSFILE,
  STATSMASK,
  STATSNODES,
  STATSPERIOD,
  TRACEFILE,
  TRACEMASK,
  TRACENODES,
  TRACEFLUSH,
  TRACELOCAL,
  BUFFERSIZE,
  OVERFLOW,
  RANK,
  SIZE,
  EXITHOOK
}
