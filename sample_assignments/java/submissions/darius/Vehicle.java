public class Vehicle {
    String reg;
    int where, start, dollars;
    Vehicle next = null;

    Vehicle(String r, int w, int st, int d) {
        reg = r;
        where = w;
        start = st;
        dollars = d;
    }

    // the node in front of that plate, or the last node
    Vehicle before(String r) {
        if (next == null || next.reg.compareTo(r) == 0)
            return this;
        return next.before(r);
    }

    public String toString() {
        return "Spot " + where + ": " + reg;
    }
}
