package io.halfspace.data;

/**
 * A data set in two parts that share no row.
 *
 * @param <L> the type of the labels
 * @param train the rows to learn from
 * @param test the rows held out
 */
public record Split<L>(Dataset<L> train, Dataset<L> test) {}
