/** A cache whose entries are replaced at random, so that old objects keep dying. */
public final class Cache {
    private static final int ENTRY_BYTES = 256;
    private static final int REPLACED_PER_CALL = 1000;

    private final byte[][] entries;
    private int seed = 1;

    private Cache(int count) {
        entries = new byte[count][ENTRY_BYTES];
    }

    /** Fills a cache that stays alive for as long as the process. */
    public static Cache fill(int mebibytes) {
        return new Cache(mebibytes * (1024 * 1024 / ENTRY_BYTES));
    }

    /** Replaces entries and returns the number of bytes that they held. */
    public static int churn(Cache cache) {
        int evicted = 0;
        for (int i = 0; i < REPLACED_PER_CALL; i++) {
            cache.seed = cache.seed * 1664525 + 1013904223;
            int slot = (cache.seed >>> 8) % cache.entries.length;
            evicted += cache.entries[slot].length;
            cache.entries[slot] = new byte[ENTRY_BYTES];
        }
        return evicted;
    }
}
