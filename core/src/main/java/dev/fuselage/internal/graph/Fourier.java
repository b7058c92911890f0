package dev.fuselage.internal.graph;

/** The discrete Fourier transform of each row. */
public record Fourier(boolean inverse) implements Algorithm {}
