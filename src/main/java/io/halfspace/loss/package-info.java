/** Losses: how wrong one row's scores are. */
package io.halfspace.loss;
