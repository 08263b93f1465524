package dev.trimtab.algorithms.placement.terms;

import com.carrotsearch.hppc.IntArrayList;
import java.util.Arrays;

/** Collects a list of numbers for each key, to be read as arrays. */
public final class Lists {
  private final IntArrayList[] lists;

  public Lists(int keys) {
    lists = new IntArrayList[keys];
    Arrays.setAll(lists, key -> new IntArrayList(0));
  }

  public void add(int key, int value) {
    lists[key].add(value);
  }

  public int[][] toArrays() {
    return Arrays.stream(lists).map(IntArrayList::toArray).toArray(int[][]::new);
  }
}
