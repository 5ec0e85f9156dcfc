provide_app
#> XSTATS_STATSFILE=out/stats.json
grep -o -m 1 BARRIER_WAIT report.html
#= ^BARRIER_WAIT$
