package dev.trimtab.connectors.store;

/** What a plan covers. An empty selection is the whole cluster. */
public record Scope(String kind, String cluster, String selection) {}
