/** The annotations that declare a statistics table. */
module dev.xstats.annotations {
  exports dev.xstats.annotations;
}
