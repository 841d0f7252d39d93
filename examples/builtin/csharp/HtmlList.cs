using System.Text;

public static class HtmlList
{
    /// <summary>Builds a list of n items piece by piece. Returns the text's length plus every 61st character.</summary>
    public static int Run(int n)
    {
        var builder = new StringBuilder();
        for (int i = 0; i < n; i++)
        {
            builder.Append("<li>item ").Append(i).Append("</li>\n");
        }
        string text = builder.ToString();
        int sum = text.Length;
        for (int i = 0; i < text.Length; i += 61)
        {
            sum += text[i];
        }
        return sum;
    }
}
