package dev.trimtab.algorithms.placement.terms;

import com.carrotsearch.hppc.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Collects a list of numbers for each key, to be read as arrays. */
public final class Lists {
  private final IntArrayList[] lists;

  public Lists(int keys) {
    lists = new IntArrayList[keys];
    Arrays.setAll(lists, key -> new IntArrayList(0));
  }

  /** The numbers by their keys. Those with a negative key are left out. */
  public static int[][] grouped(IntStream numbers, int[] keyOf, int keys) {
    Lists lists = new Lists(keys);
    numbers
        .filter(number -> keyOf[number] >= 0)
        .forEach(number -> lists.add(keyOf[number], number));
    return lists.toArrays();
  }

  public void add(int key, int value) {
    lists[key].add(value);
  }

  public int[][] toArrays() {
    return Arrays.stream(lists).map(IntArrayList::toArray).toArray(int[][]::new);
  }
}
