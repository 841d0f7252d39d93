import java.util.Arrays;

public final class SpectralNorm {
    /** Finds the largest singular value of an n by n matrix, by twenty steps of the power method. */
    public static double run(int n) {
        double[] current = new double[n], previous = new double[n], scratch = new double[n];
        Arrays.fill(current, 1);
        for (int step = 0; step < 20; step++) {
            double[] spare = previous;
            previous = current;
            current = spare;
            multiply(previous, scratch, false);
            multiply(scratch, current, true);
        }
        double along = 0, length = 0;
        for (int i = 0; i < n; i++) {
            along += current[i] * previous[i];
            length += previous[i] * previous[i];
        }
        return Math.sqrt(along / length);
    }

    private static void multiply(double[] vector, double[] product, boolean transposed) {
        for (int i = 0; i < product.length; i++) {
            double sum = 0;
            for (int j = 0; j < vector.length; j++) {
                int row = transposed ? j : i;
                sum += vector[j] / (((i + j) * (i + j + 1) >> 1) + row + 1);
            }
            product[i] = sum;
        }
    }
}
