import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads walk round a full container. Additions fill one, which is cleared when it is full. */
public final class Containers {
    private static final int SIZE = 1024;

    private final int[] array = new int[SIZE];
    private final List<Integer> list = new ArrayList<>();
    private final Map<Integer, Integer> dictionary = new HashMap<>();
    private int turn;

    public static Containers create() {
        Containers state = new Containers();
        for (int i = 0; i < SIZE; i++) {
            state.array[i] = 3 * i;
            state.list.add(3 * i);
            state.dictionary.put(i, 3 * i);
        }
        return state;
    }

    public static int arrayRead(Containers state) {
        return state.array[state.nextIndex()];
    }

    public static int listRead(Containers state) {
        return state.list.get(state.nextIndex());
    }

    public static int listAdd(Containers state) {
        if (state.list.size() == SIZE) {
            state.list.clear();
        }
        state.list.add(state.nextIndex());
        return state.list.size();
    }

    public static int dictionaryRead(Containers state) {
        return state.dictionary.get(state.nextIndex());
    }

    public static int dictionaryAdd(Containers state) {
        if (state.dictionary.size() == SIZE) {
            state.dictionary.clear();
        }
        Integer key = state.nextIndex();
        state.dictionary.put(key, key);
        return state.dictionary.size();
    }

    private int nextIndex() {
        return ++turn & (SIZE - 1);
    }
}
