import java.util.Arrays;

public final class Sorting {
    /** Makes n pseudo-random numbers. */
    public static int[] unsorted(int n) {
        int[] numbers = new int[n];
        int seed = 1;
        for (int i = 0; i < n; i++) {
            seed = (seed * 25173 + 13849) & 0xffff;
            numbers[i] = seed;
        }
        return numbers;
    }

    /** Sorts a copy with the standard library, and returns the sum of rank * number. */
    public static long run(int[] numbers) {
        int[] sorted = numbers.clone();
        Arrays.sort(sorted);
        long sum = 0;
        for (int rank = 0; rank < sorted.length; rank++) {
            sum += (long) rank * sorted[rank];
        }
        return sum;
    }
}
