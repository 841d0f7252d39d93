/// <summary>Does no I/O, but keeps the collector busy.</summary>
public static class Churn
{
    private static object[] kept;

    public static int Run()
    {
        kept = new object[1000];
        for (int i = 0; i < kept.Length; i++)
        {
            kept[i] = new object();
        }
        return kept.Length;
    }
}
