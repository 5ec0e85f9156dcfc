package dev.xstats.cli.analyze;

import dev.xstats.cli.model.Position;

/** What sets a row apart from the others of its table. */
record RowKey(Position position, String type, long peer) {}
