// Words for numbers and names. They are the same in every locale.

const threeFigures = d3.format(",.3~r");

/** Formats a count. One that is too long for a double comes as text. */
function whole(count) {
  return (typeof count === "string" ? BigInt(count) : Math.round(count)).toLocaleString("en-US");
}

function timeUnit(nanos) {
  const units = [
    [1e9, "s"],
    [1e6, "ms"],
    [1e3, "µs"],
  ];
  return units.find(([size]) => Math.abs(nanos) >= size * 0.9995) ?? [1, "ns"];
}

function duration(nanos) {
  const [size, name] = timeUnit(nanos);
  return `${threeFigures(nanos / size)} ${name}`;
}

/** A moment of the run, with enough decimals to tell apart two that are `step` apart. */
function moment(nanos, step, reach = nanos) {
  const [size, name] = timeUnit(reach);
  return `${(nanos / size).toFixed(Math.min(9, d3.precisionFixed(step / size)))} ${name}`;
}

function amount(value, unit) {
  if (unit === "ns") {
    return duration(Number(value));
  }
  const isWhole = typeof value === "string" || Math.abs(value) >= 100;
  return (isWhole ? whole(value) : threeFigures(value)) + (unit ? " " + unit : "");
}

/** Formats a value briefly enough for an axis. */
function roughly(value, unit) {
  return unit === "ns" && value !== 0
    ? duration(value)
    : d3.format(Math.abs(value) < 1000 ? ".3~r" : ".3~s")(value);
}

function percent(share) {
  return d3.format(share < 0.1 && share > 0 ? ".1%" : ".0%")(share);
}

function plural(count, noun) {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** "void com.acme.Db.put(byte[])" and "com.acme.Net.PUT" become "Db.put" and "Net.PUT". */
function shortName(name) {
  const method = /^(?:\S+ )?([^\s(]+\.[^\s(]+)\(.*\)$/.exec(name);
  return (method ? method[1] : name).replace(/^(?:[a-z_][a-z0-9_]*\.)+(?=[A-Z])/, "");
}
