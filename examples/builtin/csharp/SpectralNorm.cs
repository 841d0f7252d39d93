using System;
using System.Linq;

public static class SpectralNorm
{
    /// <summary>Finds the largest singular value of an n by n matrix, by twenty steps of the power method.</summary>
    public static double Run(int n)
    {
        double[] current = Enumerable.Repeat(1.0, n).ToArray();
        double[] previous = new double[n], scratch = new double[n];
        for (int step = 0; step < 20; step++)
        {
            (previous, current) = (current, previous);
            Multiply(previous, scratch, false);
            Multiply(scratch, current, true);
        }
        double along = 0, length = 0;
        for (int i = 0; i < n; i++)
        {
            along += current[i] * previous[i];
            length += previous[i] * previous[i];
        }
        return Math.Sqrt(along / length);
    }

    static void Multiply(double[] vector, double[] product, bool transposed)
    {
        for (int i = 0; i < product.Length; i++)
        {
            double sum = 0;
            for (int j = 0; j < vector.Length; j++)
            {
                int row = transposed ? j : i;
                sum += vector[j] / (((i + j) * (i + j + 1) >> 1) + row + 1);
            }
            product[i] = sum;
        }
    }
}
