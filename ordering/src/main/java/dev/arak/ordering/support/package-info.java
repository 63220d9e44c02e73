/** What all the algorithms share: cancellation, checks, hashes, work arrays and a queue. */
package dev.arak.ordering.support;
