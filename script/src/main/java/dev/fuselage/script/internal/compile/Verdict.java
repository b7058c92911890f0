package dev.fuselage.script.internal.compile;

import dev.fuselage.script.internal.error.Position;

/**
 * What came of a hot loop, for one set of types.
 *
 * @param detail the types, or the reason, worded to follow "compiled" or "interpreted"
 */
public record Verdict(Position position, boolean isCompiled, String detail) {}
