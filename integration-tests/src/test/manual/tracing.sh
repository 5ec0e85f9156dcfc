#> mvn -q -DskipTests -pl samples,cli
#= ^PUT REPORT:
