/**
 * The page that {@code --report} writes. It is built as a tree of elements and never from strings of markup, so no name
 * can become any. Each figure bounds its own size, whatever the size of the problem.
 */
package dev.arak.cli.html;
