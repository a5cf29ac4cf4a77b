/** Score functions: from rows to one score per class. */
package io.halfspace.score;
