/** The objective, the optimizers that minimise it, and the record of a run. */
package io.halfspace.optim;
