#> mvn -q -DskipTests -pl samples/pool
#= ^busy: 0 borrowed
#= ^busy: 1000 borrowed
