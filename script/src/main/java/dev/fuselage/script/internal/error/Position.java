package dev.fuselage.script.internal.error;

/** A place in a script. Lines and columns count from 1. */
public record Position(int line, int column) {}
