#> mvn -q -DskipTests -pl cli,samples/boot
#= ^The page is target/run/report.html$
kill $!
test -s target/start/profile/profile.0.0.0

#> XSTATS_PROFILEMETHODS
#= org.springframework.boot.SpringApplication
