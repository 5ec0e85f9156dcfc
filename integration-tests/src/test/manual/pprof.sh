XSTATS_PROFILEDIR=out java -cp "$samples" dev.xstats.samples.solver.Jacobi balanced
#= the mean of x is 20.0000
for profile in out/profile.0.*; do cp "$profile" "${profile/profile.0/profile.3}"; done

#> xstats pprof out
cat stacks.txt
#= ^FUNCTION SUMMARY \(mean\):$
#= ^NODE 3;CONTEXT 0;THREAD 3:$
#= solve;agree;barrier \d+$
