package io.halfspace.text;

/**
 * A training text.
 *
 * @param text as the user gave it
 * @param label the place of its class
 * @param copies how many texts it counts as; above 0
 */
public record Example(String text, int label, double copies) {}
