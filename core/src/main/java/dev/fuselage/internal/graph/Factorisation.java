package dev.fuselage.internal.graph;

/** Dense linear algebra on each matrix of a batch. It runs on the host, for every device. */
public record Factorisation() implements Algorithm {}
