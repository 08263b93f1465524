package dev.trimtab.delegates.engine;

import dev.trimtab.delegates.loop.Loop;

/**
 * The loop over each of the two stores. One engine transaction writes through only one of them, as
 * they would wait for each other's rows.
 *
 * @param joining commits with the engine: starts, plans and answers exist only if their step does
 * @param independent commits at once: the journal must outlive a step that fails or is killed
 */
public record Loops(Loop joining, Loop independent) {}
