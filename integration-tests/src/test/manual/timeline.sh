mvn -pl cli -am package
java() { command java "${@/com.acme.Main/dev.xstats.samples.store.Bank}"; }
#> XSTATS_TIMELINEFILE=run.pftrace ... $samples
#= ^timer 21 .*COMPACT$
