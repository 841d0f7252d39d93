/// <summary>A plain function, to stand beside the other harnesses' benchmarks.</summary>
public static class Sieve
{
    /// <summary>Counts the primes up to n.</summary>
    public static int Run(int n)
    {
        var composite = new bool[n + 1];
        int primes = 0;
        for (int i = 2; i <= n; i++)
        {
            if (!composite[i])
            {
                primes++;
                for (long multiple = (long)i * i; multiple <= n; multiple += i)
                {
                    composite[multiple] = true;
                }
            }
        }
        return primes;
    }
}
