import java.util.HashMap;
import java.util.Map;

public final class KeyCounts {
    private static final int KEYS = 2048;

    /**
     * Counts n pseudo-random keys in a map that grows as it goes, then looks up every
     * possible key. Returns the sum of key * count * count.
     */
    public static long run(int n) {
        Map<Integer, Integer> counts = new HashMap<>();
        int seed = 1;
        for (int i = 0; i < n; i++) {
            seed = (seed * 25173 + 13849) & 0xffff;
            counts.merge(seed >> 5, 1, Integer::sum);
        }
        long sum = 0;
        for (int key = 0; key < KEYS; key++) {
            int count = counts.getOrDefault(key, 0);
            sum += key * count * count;
        }
        return sum;
    }
}
