#> mvn -q -DskipTests -pl samples
#= ^0> Total puts: \d+ avg/min/max/total sz = 512.000/512/512/

#> mvn -q -DskipTests -pl cli
test -s target/run/report.html

#> mvn verify

#^ release/check mvn -q -Dmaven.test.skip
