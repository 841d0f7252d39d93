using System.Collections.Generic;

/// <summary>Reads walk round a full container. Additions fill one, which is cleared when it is full.</summary>
public sealed class Containers
{
    private const int Size = 1024;

    private readonly int[] array = new int[Size];
    private readonly List<int> list = [];
    private readonly Dictionary<int, int> dictionary = [];
    private int turn;

    public static Containers Create()
    {
        var state = new Containers();
        for (int i = 0; i < Size; i++)
        {
            state.array[i] = 3 * i;
            state.list.Add(3 * i);
            state.dictionary.Add(i, 3 * i);
        }
        return state;
    }

    public static int ArrayRead(Containers state) => state.array[state.NextIndex()];

    public static int ListRead(Containers state) => state.list[state.NextIndex()];

    public static int ListAdd(Containers state)
    {
        if (state.list.Count == Size)
        {
            state.list.Clear();
        }
        state.list.Add(state.NextIndex());
        return state.list.Count;
    }

    public static int DictionaryRead(Containers state) => state.dictionary[state.NextIndex()];

    public static int DictionaryAdd(Containers state)
    {
        if (state.dictionary.Count == Size)
        {
            state.dictionary.Clear();
        }
        int key = state.NextIndex();
        state.dictionary[key] = key;
        return state.dictionary.Count;
    }

    private int NextIndex() => ++turn & (Size - 1);
}
