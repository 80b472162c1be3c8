import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;

// Handles the money
public class Cashier {
    private static final int HOUR = 60;
    private static int[] fees = {2, 3, 5};
    private LinkedList<Integer> payments = new LinkedList<>();

    public int total() {
        Iterator<Integer> each = payments.iterator();
        int amount = 0;
        while (each.hasNext()) {
            amount += each.next();
        }
        return amount;
    }

    public double average() {
        return payments.isEmpty() ? 0.0 : (double) total() / payments.size();
    }

    public int pay(int category, int duration) {
        int hours = duration / HOUR;
        if (duration % HOUR != 0) {
            hours++;
        }
        if (duration - 15 <= 0) {
            hours = 0;
        }
        payments.addFirst(Collections.min(List.of(hours * fees[category], 20)));
        return payments.peekFirst();
    }
}
