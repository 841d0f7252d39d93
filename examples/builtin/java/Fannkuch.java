public final class Fannkuch {
    /**
     * Takes every order of n pancakes and flips the top ones, as many as the topmost says,
     * until the smallest is on top. Returns 100 times the alternating sum of the flips, plus
     * the most flips that any order took.
     */
    public static int run(int n) {
        int[] order = new int[n], stack = new int[n], turns = new int[n];
        for (int i = 0; i < n; i++) {
            order[i] = i;
        }
        int checksum = 0, most = 0, sign = 1;
        do {
            System.arraycopy(order, 0, stack, 0, n);
            int flips = countFlips(stack);
            checksum += sign * flips;
            most = Math.max(most, flips);
            sign = -sign;
        } while (nextOrder(order, turns));
        return 100 * checksum + most;
    }

    private static int countFlips(int[] stack) {
        int flips = 0;
        for (; stack[0] != 0; flips++) {
            for (int low = 0, high = stack[0]; low < high; low++, high--) {
                int held = stack[low];
                stack[low] = stack[high];
                stack[high] = held;
            }
        }
        return flips;
    }

    /** Rotates ever longer prefixes, like the wheels of an odometer. */
    private static boolean nextOrder(int[] order, int[] turns) {
        for (int end = 1; end < order.length; end++) {
            int top = order[0];
            for (int i = 0; i < end; i++) {
                order[i] = order[i + 1];
            }
            order[end] = top;
            if (++turns[end] <= end) {
                return true;
            }
            turns[end] = 0;
        }
        return false;
    }
}
