import java.util.Arrays;
import java.util.List;

public class ParkingGarage implements Garage {
    private static final int NONE = 7777;

    private Cashier cashier = new Cashier();
    private int[][] details;
    private String[] cars;
    private int visits = 0;

    public ParkingGarage(int small, int medium, int large) {
        cars = new String[small + medium + large];
        details = new int[cars.length][3];
        for (int pos = small; pos < cars.length; pos++) {
            details[pos][0] = pos - small < medium ? 1 : 2;
        }
    }

    @Override
    public String park(String plate, Size size, int minute) {
        int chosen = NONE;
        visits++;
        // look through all of the spots
        for (int pos = cars.length - 1; pos >= 0; pos--) {
            if (plate.equals(cars[pos])) {
                return plate + " is already parked";
            }
            if (cars[pos] == null && details[pos][0] >= size.ordinal()) {
                chosen = pos;
            }
        }
        if (chosen != NONE) {
            details[chosen][2] = minute;
            details[chosen][1] = size.ordinal();
            cars[chosen] = plate;
            return plate + " parked in spot " + (chosen + 1);
        } else {
            return "No room for " + plate;
        }
    }

    @Override
    public String leave(String plate, int minute) {
        boolean overnight = false;
        int pos = Arrays.asList(cars).indexOf(plate);
        if (pos <= -1) {
            return plate + " not found";
        } else {
            cars[pos] = null;
            return plate + " pays $" + cashier.pay(details[pos][1], minute - details[pos][2]);
        }
    }

    @Override
    public List<String> report() {
        return Printer.describe(cars, cashier);
    }
}
