/** Regularizers: penalties on the weights. */
package io.halfspace.regularizer;
