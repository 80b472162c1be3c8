import java.util.*;

class Till {
    static int[] prices = {2, 3, 5};
    LinkedList<Integer> receipts = new LinkedList<>();

    int charge(int carSize, int mins) {
        int hrs = mins / 60;
        if (mins % 60 != 0) hrs++;
        if (mins - 15 <= 0) hrs = 0; // free
        receipts.addFirst(Collections.min(List.of(hrs * prices[carSize], 20)));
        return receipts.peekFirst();
    }

    int sum() {
        int s = 0;
        Iterator<Integer> it = receipts.iterator();
        while (it.hasNext()) s += it.next();
        return s;
    }
}
