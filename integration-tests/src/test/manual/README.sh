#> mvn -q -DskipTests -pl samples
#= ^0> Total puts: \d+ avg/min/max/total sz = 512.000/512/512/

# On a busy machine a recording may drop events, and says so.
./xstats() { xstats "$@" 2>&1; }
#> mvn -q -DskipTests -pl cli
#= ^The page is target/run/report.html$
test -s target/run/report.html

#> mvn verify

#^ release/check mvn -q -Dmaven.test.skip
