/** The {@code fuselage} command: turns arguments and files into calls of the public API. */
package dev.fuselage.cli;
