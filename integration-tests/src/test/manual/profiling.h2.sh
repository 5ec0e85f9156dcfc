# 2,000 rows, in place of 100,000.
java() { command java "${@/100000/2000}"; }
#> mvn -q -DskipTests -pl cli
#= ^\(Update count: 0,
#= org\.h2\.mvstore\.

# The woven database answers as the plain one does.
ask() {
  java "$@" org.h2.tools.Shell -url jdbc:h2:mem: -sql 'CREATE TABLE t(k INT PRIMARY KEY, v INT)
    AS SELECT x, MOD(x * 7, 13) FROM SYSTEM_RANGE(1, 500); SELECT SUM(k * v) FROM t' | sed 's/[0-9]* ms//'
}
ask -cp 'target/dependency/*' | tee plain
ask -Dxstats.profiledir=small -cp "target/h2.jar:$libraries" | diff plain -
#= ^SUM\(K \* V\)\n\d+$

grep -hF '"org.h2.mvstore.db.MVTable.addRow(SessionLocal, Row)' small/profile.*
#= ^"org.h2.mvstore.db.MVTable.addRow\(SessionLocal, Row\) ?" [5-9]\d\d\b
echo "getters: $(cat small/profile.* | grep -cF 'ValueInteger.getInt()')"
#= ^getters: 0$
