#> mvn -q -DskipTests -pl samples,cli
#= ^After 1000 transfers the bank holds 50000$
#= GET cnt: 2100\n.*PUT: 2100 .*\n.*FREED: 21 .*\n.*COMPACT: 21
#= ^Bank.java \d+ .* \d+$

echo 'class Main { @dev.xstats.annotations.Counter public static void main(String[] args) {} }' >Main.java
javac -cp "$libraries" -processorpath "$processor" -Axstats.weave=false -d build/classes Main.java
cp "$samples" lib.jar
#> xstats weave
java -Dxstats.statsfile=stdout -cp "build/woven:$libraries" Main
#= ^0> MAIN cnt: 1$
