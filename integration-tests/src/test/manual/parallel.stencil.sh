#> samples/stencil
#= ^After 200 steps: total heat 1000.000$
#= ^Outliers\nrank 2, thread \d+ \(main\):
#= ^Critical path: 
#= ^2 .*Stencil.relax\(\)$
