command -v mpirun >/dev/null || skip "mpirun is not installed"
unshare -rn ip link set lo up || skip "needs a network namespace"
export MPI_LISTEN=loopback

#> samples/mpi out/base
# After the warm-up, 20 shifts of two blocks and a checksum; rank 0 also takes three results.
#= ^Match: sends = 60\nMatch: sendsComplete = 60\nMatch: sendWaitsComplete = 60$
#= ^Match: recvs = 63\nMatch: recvWaitsComplete = 63$
#= ^Match: earlyArrivals = 30\nMatch: earlyArrivalsMatched = 30\nMatch: lateArrivals = 33$
#= ^Match: unorderedMsgs = 20\nMatch: buffer_mem_hwmark = 8200$
# 22 * 2 * 512 * (1 + 2 + 3 + 4)
#= ^The ranks saw a total of 225280$
#= ^Ranks: 4 of 4$
#= ^SENDS count 243 60 60.75 61 1 0.4%$
#= ^LATE_ARRIVALS count 123 30 30.75 33 0 7.3%$
#= ^Task 0- 3:Number of Tasks: 4$
#= ^Task 0- 3:Message Eager Limit \(Bytes\): 1024$

# The later runs need no summary and env, so their script gets an idle launcher.
echo '#!/bin/sh' >xstats
./xstats() { xstats "$@"; }

#> samples/mpi out/repeat
#= ^No figure changed.$

expect=1
set +e
#> samples/mpi out/more
#= ^SENDS count 243 323 \+32.9% FAIL$
