/** Cost models: the seconds that a dense kernel takes. An application can give the solver its own. */
@NullMarked
package dev.arak.models;

import org.jspecify.annotations.NullMarked;
