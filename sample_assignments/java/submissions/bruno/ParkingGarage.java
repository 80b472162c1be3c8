import java.util.ArrayList;
import java.util.List;

public class ParkingGarage implements Garage {
    private ArrayList<Spot> spots = new ArrayList<Spot>();
    private int money = 0;

    public ParkingGarage(int small, int medium, int large) {
        addSpots(small, Size.SMALL);
        addSpots(medium, Size.MEDIUM);
        addSpots(large, Size.LARGE);
    }

    private void addSpots(int howMany, Size kind) {
        for (int i = 0; i < howMany; i++) {
            spots.add(new Spot(spots.size() + 1, kind));
        }
    }

    // gives back null if the car isnt here
    private Spot search(String plate) {
        for (int i = 0; i < spots.size(); i++) {
            if (!spots.get(i).isEmpty() && spots.get(i).getPlate().equals(plate)) {
                return spots.get(i);
            }
        }
        return null;
    }

    @Override
    public String park(String plate, Size size, int minute) {
        if (search(plate) != null) {
            return plate + " is already parked";
        }
        for (Spot s : spots) {
            if (s.canHold(size)) {
                s.fill(plate, size, minute);
                return plate + " parked in spot " + s.getNumber();
            }
        }
        return "No room for " + plate;
    }

    @Override
    public String leave(String plate, int minute) {
        Spot s = search(plate);
        if (s == null) {
            return plate + " not found";
        }
        int bill = s.checkOut(minute);
        money += bill;
        return plate + " pays $" + bill;
    }

    @Override
    public List<String> report() {
        ArrayList<String> lines = new ArrayList<String>();
        for (Spot s : spots) {
            if (s.isEmpty() == false) {
                lines.add("Spot " + s.getNumber() + ": " + s.getPlate());
            }
        }
        lines.add("Takings: $" + money);
        return lines;
    }
}
