provide_app
#> XSTATS_TIMELINEFILE=run/run.pftrace
#= slow calls?, of at least 5.000 ms|^No .* 5.000 ms
#= ^PUT count [1-9]
