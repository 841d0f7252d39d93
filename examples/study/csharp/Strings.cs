using System.Globalization;
using System.Text;

/// <summary>Each new string is stored in the state, so it has to be made.</summary>
public sealed class Strings
{
    private const int BuilderLimit = 1000;

    private readonly string[] words = ["bench", "land"];
    private readonly string suffix = "mark";
    private readonly StringBuilder builder = new(BuilderLimit);
    private string text = "";
    private int turn;

    public static Strings Create() => new();

    public static int Assign(Strings state)
    {
        state.text = state.NextWord();
        return state.text.Length;
    }

    public static int Concat(Strings state)
    {
        state.text = state.NextWord() + state.suffix;
        return state.text.Length;
    }

    public static int Append(Strings state)
    {
        if (state.builder.Length == BuilderLimit)
        {
            state.builder.Clear();
        }
        return state.builder.Append(state.suffix).Length;
    }

    /// <summary>Cycles through more seven-digit numbers than a runtime caches, and returns the last digit.</summary>
    public static int Format(Strings state)
    {
        state.text = (1_000_000 + (++state.turn & 0xFFFFF)).ToString(CultureInfo.InvariantCulture);
        return state.text[6] - '0';
    }

    private string NextWord() => words[turn++ & 1];
}
