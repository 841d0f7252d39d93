using System.Globalization;
using System.IO;
using System.Text.RegularExpressions;

public static class AccessLog
{
    static readonly Regex Request =
        new Regex("\"(?:GET|POST) [^ ]+ HTTP/[0-9.]+\" ([0-9]{3}) ([0-9]+)", RegexOptions.Compiled);

    public static string Read(string path) => File.ReadAllText(path);

    /// <summary>Sums the sizes of the successful requests in a web server's log.</summary>
    public static int Run(string log)
    {
        int total = 0;
        foreach (Match match in Request.Matches(log))
        {
            if (match.Groups[1].Value == "200")
            {
                total += int.Parse(match.Groups[2].Value, CultureInfo.InvariantCulture);
            }
        }
        return total;
    }
}
