provide_app
#> XSTATS_STATSFILE=out/stats.json
sed -n 's/.*application\/gzip">\([^<]*\)<.*/\1/p' report.html | base64 -d | gunzip | grep -o BARRIER_WAIT
#= ^BARRIER_WAIT$

# Four ranks, in place of a thousand.
java() {
  if [ "$1" = -cp ]; then command java -cp "${2//cli\//$CHECKOUT/cli/}" "$3" "$4" 4 4000; else command java "$@"; fi
}
#> java -cp cli/target/xstats.jar
grep -o '<title>.*' large.html
#= XStats report
