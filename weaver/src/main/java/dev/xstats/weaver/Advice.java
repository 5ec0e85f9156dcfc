package dev.xstats.weaver;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Code to run around a method's body. Each function takes the slot of the first of {@code locals}.
 *
 * @param locals the types of the advice's own local variables
 * @param setUp gives each of them a value, and calls nothing
 * @param onEntry runs before the body, unless it is null. If it fails, the body runs all the same,
 *     with the locals as {@code setUp} left them.
 * @param onReturn runs with the result on the stack, and leaves it there. The local after {@code
 *     locals} has it too.
 * @param onThrow runs when the body throws, unless it is null
 * @param onOverflow runs when {@code onReturn} or {@code onThrow} has overflowed the stack, unless
 *     it is null. It must call nothing, and whatever it throws is dropped. The two locals after
 *     {@code locals} are the error and a free one.
 * @param catches the errors of the advice that the method does not throw
 */
record Advice(
    List<Object> locals,
    IntFunction<Code> setUp,
    @Nullable IntFunction<Code> onEntry,
    IntFunction<Code> onReturn,
    @Nullable IntFunction<Code> onThrow,
    @Nullable IntFunction<Code> onOverflow,
    ProbeHandler.Catches catches) {}
