//> import dev.xstats.annotations
//= ^0> PUT: 1 avg/min/max/total sz = 512.000/512/512/512$
//= ^0> WAIT: 1 avg/min/max/total waittime \(us\) =
//= ^0> AM_REQUEST cnt: 1$
//= ^0> SYNC: 1 avg
