package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.internal.memory.Layout;

/**
 * A term of the cotangent of the node behind an operand.
 *
 * @param place the scalars of that node to which the values are added. It is the operand's own
 *     layout, unless the operand is a table, which is read by offset and not by index.
 * @param values of the operand's type; they broadcast to the place's shape
 */
record Contribution(int operand, Layout place, NdArray values) {}
