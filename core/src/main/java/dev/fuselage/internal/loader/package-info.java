/**
 * Tells whose code a class is, and lets class loaders be collected. A server may share Fuselage
 * among applications or load it with one, so nothing long-lived may hold an application's classes,
 * and no class of the JDK's or the server's may hold ours.
 */
@NullMarked
package dev.fuselage.internal.loader;

import org.jspecify.annotations.NullMarked;
