/**
 * The CPU back end. It binds each kernel's memory, and hands the rest to {@code run}, {@code sort}
 * and {@code matmul}.
 */
@NullMarked
package dev.fuselage.internal.cpu;

import org.jspecify.annotations.NullMarked;
