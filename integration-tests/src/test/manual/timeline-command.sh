samples/stencil >/dev/null
mkdir out
mv samples/target/stencil/rank-*.pftrace out
xstats timeline --to projections -o set out
for file in set/timeline.*; do mv "$file" "app.${file#*.}"; done

#> xstats timeline out
grep -o -m 1 '"traceEvents"' all.json
#= ^"traceEvents"$

# Two sends a rank and step, three totals, and one broadcast to three ranks.
xstats timeline samples/target/stencil/merged.pftrace | sed 's/^/merged: /'
#= ^merged: Messages: 1604 sends of 12832 bytes, 1606 receives$
#= (?s)\A(?!.*Unmatched)
xstats timeline app.sts | sed 's/^/set: /'
#= ^set: call 800 .*Stencil.relax\(\)$
#= ^set: Messages: 1604 sends of 12832 bytes, 1606 receives$
