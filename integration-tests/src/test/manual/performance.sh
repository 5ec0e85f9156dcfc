# One round of one benchmark, in place of an hour. JMH's lock would fail this beside a real run.
java() { command java -Djmh.ignoreLock=true "$@" '\.Count\.xstats$' 1; }
#> mvn -q -DskipTests -pl benchmarks
#= ^xstats \d+\.\d\d
