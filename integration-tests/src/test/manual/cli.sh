java -Dxstats.statsfile=out/stats.json -jar "$samples" 4 100

#> mvn -pl cli
#= ^PUT count 800$

complete -p xstats
#= ^complete .* xstats$
