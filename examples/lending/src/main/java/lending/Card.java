package lending;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A library card: the books that are out on it, and the fine that is owed. */
public final class Card {
    private final int limit;
    private final List<String> books = new ArrayList<>();
    private long owed;

    public Card(int limit) {
        if (limit < 1) throw new IllegalArgumentException("a card must allow a book");
        this.limit = limit;
    }

    public boolean borrow(String title) {
        Objects.requireNonNull(title);
        if (owed > 0 || books.size() >= limit) return false;
        books.add(title);
        return true;
    }

    public void giveBack(String title, int daysLate) {
        if (!books.remove(title)) throw new IllegalArgumentException("not borrowed: " + title);
        owed += Fines.cents(daysLate);
    }

    public String latest() {
        return books.get(books.size() - 1);
    }

    public long owed() {
        return owed;
    }
}
