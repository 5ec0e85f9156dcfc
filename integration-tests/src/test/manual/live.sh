# In place of Ctrl-C.
./xstats() { command ./xstats "$@" --for 500ms --interval 500ms; }
#> mvn -q -DskipTests
#= ^Net.PUT P \d+ [1-9]\d* \d+ 512 - -$
kill $!

provide_app
#> XSTATS_TRACEFILE=jfr
#= ^dev.xstats.Row \{$
#= ^row = "PUT"$
