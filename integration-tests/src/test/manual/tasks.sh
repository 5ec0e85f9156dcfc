#> mvn -q -DskipTests -pl samples
#= ^Numbers in a task: 1; steps in all: 48762464$
#= ^# of created ULTs 400000 0 0 400000$
#= ^Numbers in a task: 5000; steps in all: 48762464$
#= ^# of created ULTs 80 0 0 80$
#= ^The first 300 primes add up to 271061$
#= ULT/create 2 0$
#= ULT/join 3 0$
#= ULT/free 2 0$
#= ULT/revive 2 0$
#= ULT/run 601 0$
#= ULT/finish 3 0$
#= ULT/cancel 1 0$
#= ULT/yield 297 0$
#= ULT/suspend 301 0$
#= ULT/resume 300 0$
