cp ${libraries/:/ } "$processor" .
echo 'class Main { @dev.xstats.annotations.Counter public static void main(String[] args) {} }' >Main.java

#> javac -cp
java -Dxstats.statsfile=stdout -cp "out:$libraries" Main
#= ^0> MAIN cnt: 1$
