/** Checks of gradients and of plug-ins, for unit tests and for grading. */
package io.halfspace.check;
