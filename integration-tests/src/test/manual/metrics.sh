# The service runs until it is stopped. It gets a free port, and a shorter load.
java() {
  command java "$@" --port 0 --load 1 >service.txt &
  until grep -qs '^Sent itself' service.txt; do
    kill -0 $! || return
    sleep 0.1
  done
}
#> mvn -q -DskipTests -pl samples/service
exec 3<>"/dev/tcp/127.0.0.1/$(sed -n 's/.*127.0.0.1://p' service.txt)"
printf 'GET /metrics HTTP/1.0\r\n\r\n' >&3
cat <&3
#= ^xstats_http_request\w*\{.*PRIMES.*\} [1-9]

# The file must stay in this folder.
java() { XSTATS_STATSFILE=$PWD/$XSTATS_STATSFILE command java "$@"; }
cp "$samples" shop.jar
#> XSTATS_STATSFILE=/var/lib/node_exporter/shop.prom
cat var/lib/node_exporter/shop.prom
#= ^xstats_net_put\w*\{.*file="shop.prom".*\} [1-9]
