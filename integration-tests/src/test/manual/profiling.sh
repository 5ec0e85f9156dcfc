#> mvn -q -DskipTests -pl samples,cli
#= the mean of x is 20.0000
#= ^NODE 0;CONTEXT 0;THREAD 3:$

./xstats pprof target/solver
#= SUMMARY \(total\)(?s).* 2168 [^\n]* solve => agree => barrier
