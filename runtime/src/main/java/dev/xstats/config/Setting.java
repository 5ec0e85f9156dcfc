package dev.xstats.config;

/** The names of the settings. */
enum Setting {
  STATSFILE,
  STATSMASK,
  STATSNODES,
  STATSPERIOD,
  RANK,
  SIZE,
  EXITHOOK
}
