import java.util.*;

public class ParkingGarage implements Garage {
    // TODO: add your fields here, and any other classes in their own files.
    String[] plates;
    int[][] info; // per spot: spot size, car size, time in
    Till till = new Till();

    public ParkingGarage(int small, int medium, int large) {
        plates = new String[small + medium + large];
        info = new int[plates.length][3];
        for (int n = small; n < plates.length; n++) {
            info[n][0] = n - small < medium ? 1 : 2;
        }
    }

    @Override
    public String park(String plate, Size size, int minute) {
        int best = 7777;
        for (int n = plates.length - 1; n >= 0; n--) {
            if (plate.equals(plates[n])) return plate + " is already parked";
            if (plates[n] == null && info[n][0] >= size.ordinal()) best = n;
        }
        if (best == 7777) {
            return "No room for " + plate;
        } else {
            plates[best] = plate;
            info[best][1] = size.ordinal();
            info[best][2] = minute;
            return plate + " parked in spot " + (best + 1);
        }
    }

    @Override
    public String leave(String plate, int minute) {
        int n = Arrays.asList(plates).indexOf(plate);
        if (n > -1) {
            plates[n] = null;
            return plate + " pays $" + till.charge(info[n][1], minute - info[n][2]);
        } else {
            return plate + " not found";
        }
    }

    @Override
    public List<String> report() {
        StringBuilder sb = new StringBuilder();
        int n = 0;
        for (String p : plates) {
            n++;
            if (p == null) continue;
            sb.append("Spot ").append(n).append(": ").append(p).append(";");
        }
        sb.append("Takings: $").append(till.sum());
        return Arrays.asList(sb.toString().split(";"));
    }
}
