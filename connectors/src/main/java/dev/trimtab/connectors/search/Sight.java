package dev.trimtab.connectors.search;

import org.apache.lucene.util.FixedBitSet;

/**
 * The documents that one viewer may look into. Every step of a search looks through it.
 *
 * @param read those of which they may read everything
 * @param shown those, and the exhibits
 */
record Sight(FixedBitSet read, FixedBitSet shown) {
  FixedBitSet of(Section section) {
    return section.isExhibited() ? shown : read;
  }
}
