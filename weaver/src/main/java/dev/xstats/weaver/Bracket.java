package dev.xstats.weaver;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Code around a method's body. The parts that get a slot keep their own locals from there on.
 *
 * @param locals the types of those locals, which {@code onEntry} sets
 * @param onReturn runs with the result on the stack, and leaves it there
 * @param onThrow runs likewise with the exception, unless it is null
 * @param onFailedExit runs when either of the two has overflowed the stack, unless it is null. It
 *     must call nothing.
 */
record Bracket(
    List<Object> locals,
    IntFunction<Code> onEntry,
    IntFunction<Code> onReturn,
    @Nullable IntFunction<Code> onThrow,
    @Nullable IntFunction<Code> onFailedExit) {}
