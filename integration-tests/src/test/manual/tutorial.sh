# A short load, with a write buffer so small that it still needs compactions.
case-study/run() { command case-study/run "${1:-target/leveldb}" 20000 "${3:-64}"; }
#> mvn -q -DskipTests -pl case-study
sed -n 's/.*application\/gzip">\([^<]*\)<.*/\1/p' target/leveldb/report.html | base64 -d | gunzip | grep -o doCompactionWork
#= ^doCompactionWork$
#> ./xstats summary
#= ^PUT count 20000$
#> ./xstats pprof
#= 20000 0 .*DbImpl.makeRoomForWrite
#> ./xstats slow
#= writeInternal\(WriteBatchImpl, WriteOptions\)$
#> case-study/run target/larger
#= ^PUT time
