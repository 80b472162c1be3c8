import java.util.List;
import java.util.Vector;

public class ParkingGarage implements Garage {
    // TODO: add your fields here, and any other classes in their own files.
    int s, m, l;
    int earned;
    Vehicle head; // linked list, kept in spot order

    public ParkingGarage(int small, int medium, int large) {
        s = small;
        m = medium;
        l = large;
        head = new Vehicle("dummy", 0, 0, 0);
    }

    @Override
    public String park(String plate, Size size, int minute) {
        if (head.before(plate).next != null)
            return plate.concat(" is already parked");
        Vehicle v = new Vehicle(plate, 1, minute, 2);
        if (size == Size.MEDIUM)
            v = new Vehicle(plate, 1 + s, minute, 3);
        if (size == Size.LARGE)
            v = new Vehicle(plate, 1 + s + m, minute, 5);
        // walk along untill theres a gap
        Vehicle cur = head;
        while (cur.next != null && cur.next.where <= v.where) {
            cur = cur.next;
            if (cur.where == v.where)
                v.where++;
        }
        if (v.where > s + m + l)
            return "No room for ".concat(plate);
        v.next = cur.next;
        cur.next = v;
        return v.reg + " parked in spot " + v.where;
    }

    @Override
    public String leave(String plate, int minute) {
        Vehicle prev = head.before(plate);
        Vehicle gone = prev.next;
        if (gone == null)
            return plate.concat(" not found");
        prev.next = gone.next;
        double time = minute - gone.start;
        int owed = (int) Math.ceil(time / 60.0) * gone.dollars;
        if (time <= 15)
            owed = 0;
        else if (owed >= 20)
            owed = 20;
        earned = earned + owed;
        return gone.reg + " pays $" + owed;
    }

    @Override
    public List<String> report() {
        Vector<String> ans = new Vector<>();
        for (Vehicle v = head.next; v != null; v = v.next)
            ans.addElement(v.toString());
        ans.addElement("Takings: $" + earned);
        return ans;
    }
}
