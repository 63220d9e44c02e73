/** Arak behind EJML's solver interface. The application supplies {@code org.ejml:ejml-core}; Arak does not pull it in. */
@NullMarked
package dev.arak.ejml;

import org.jspecify.annotations.NullMarked;
